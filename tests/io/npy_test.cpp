#include "base/npy.h"

#include <gtest/gtest.h>

#include <bit>
#include <cstring>
#include <limits>
#include <numeric>
#include <vector>

#include "support/scratch.h"

namespace chaosmap {
namespace {

using namespace std::string_literals;

/// The file for an array that is appended a row at a time.
std::string npy(int height, int width, bool single_precision, const std::vector<double>& values) {
  const test::Scratch folder;
  OutputFile file(folder / "map.npy");
  NpyWriter writer(file, height, width, single_precision);
  for (std::size_t i = 0; i < values.size(); i += width)
    writer.append(std::span(values).subspan(i, width));
  file.commit();
  return test::contents(file.path());
}

template <class Element>
std::vector<Element> elements(const std::string& file) {
  std::vector<Element> all((file.size() - 128) / sizeof(Element));
  std::memcpy(all.data(), file.data() + 128, file.size() - 128);
  return all;
}

TEST(Npy, TheHeaderIsTheOneThatNumPyWrites) {
  const std::string expected =
      "\x93NUMPY\x01\x00v\x00{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3), }"s;
  EXPECT_EQ(npy(2, 3, true, {1, 2, 3, 4, 5, 6}).substr(0, 128),
            expected + std::string(58, ' ') + '\n');
  EXPECT_NE(npy(1, 1, false, {1}).find("'<f8'"), std::string::npos);
}

TEST(Npy, ValuesFollowInOrder) {
  std::vector<double> values(std::size_t{3} * 10'007);
  std::iota(values.begin(), values.end(), 0.1);
  EXPECT_EQ(elements<double>(npy(3, 10'007, false, values)), values);
  EXPECT_EQ(elements<float>(npy(3, 10'007, true, values)),
            std::vector<float>(values.begin(), values.end()));
}

TEST(Npy, NanIsCanonicalAndOtherSpecialValuesSurvive) {
  const std::vector<double> values = {std::bit_cast<double>(0xfffc'0000'0000'0123ULL),
                                      std::numeric_limits<double>::infinity(), -0.0};
  EXPECT_EQ(elements<std::uint32_t>(npy(1, 3, true, values)),
            (std::vector<std::uint32_t>{0x7fc0'0000, 0x7f80'0000, 0x8000'0000}));
  EXPECT_EQ(elements<std::uint64_t>(npy(1, 3, false, values)),
            (std::vector<std::uint64_t>{0x7ff8ULL << 48, 0x7ff0ULL << 48, 0x8000ULL << 48}));
}

TEST(Npy, RefusesMoreValuesThanItsShapeHolds) {
  EXPECT_THROW(npy(1, 2, true, {1, 2, 3, 4}), std::logic_error);
}

TEST(Npy, AMaskIsOneByteOfZeroOrOneForEachValue) {
  const test::Scratch folder;
  OutputFile file(folder / "mask.npy");
  NpyMaskWriter writer(file, 2, 3);
  writer.append(std::vector<std::uint8_t>{1, 0, 255, 0});
  writer.append(std::vector<std::uint8_t>{0, 1});
  EXPECT_THROW(writer.append(std::vector<std::uint8_t>{1}), std::logic_error);
  file.commit();

  const std::string header =
      "\x93NUMPY\x01\x00v\x00{'descr': '|b1', 'fortran_order': False, 'shape': (2, 3), }"s;
  EXPECT_EQ(test::contents(file.path()), header + std::string(58, ' ') + "\n\1\0\1\0\0\1"s);
}

}  // namespace
}  // namespace chaosmap
