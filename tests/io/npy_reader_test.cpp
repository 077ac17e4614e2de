#include "base/npy_reader.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <numeric>
#include <vector>

#include "base/errors.h"
#include "base/npy.h"
#include "support/scratch.h"

namespace chaosmap {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

/// A file as NumPy lays it out, with room for six doubles.
std::string npy(std::string_view type, std::string_view fortran, std::string_view shape,
                char version = 1) {
  const std::string header = fmt::format(
      "{:<299}\n",
      fmt::format("{{'descr': {}, 'fortran_order': {}, 'shape': {}, }}", type, fortran, shape));
  const std::string length("\x2c\x01\0\0", version == 1 ? 2 : 4);
  const std::vector<double> values = {1, 2, 3, 4, 5, 6};
  return fmt::format("\x93NUMPY{}{}{}{}{}", version, '\0', length, header,
                     std::string_view(reinterpret_cast<const char*>(values.data()), 48));
}

class NpyReaderTest : public testing::Test {
 protected:
  void expect_refusal(const std::string& cause) const {
    EXPECT_THAT([&] { NpyReader{path}; },
                ThrowsMessage<BadInput>(
                    AllOf(HasSubstr("map.npy"), HasSubstr(cause), Not(HasSubstr("\n")))));
  }

  void expect_refusal(const std::string& bytes, const std::string& cause) const {
    test::write_file(path, bytes);
    expect_refusal(cause);
  }

  test::Scratch folder;
  std::filesystem::path path = folder / "map.npy";
};

TEST_F(NpyReaderTest, ReturnsWhatWasWrittenInPiecesOfAnyLength) {
  std::vector<double> values(10'100);
  std::iota(values.begin(), values.end(), -0.5);
  values[1] = INFINITY;
  for (const bool single_precision : {false, true}) {
    OutputFile file(path);
    NpyWriter(file, 101, 100, single_precision).append(values);
    file.commit();

    NpyReader reader(path);
    EXPECT_EQ(reader.height(), 101);
    EXPECT_EQ(reader.width(), 100);
    std::vector<double> copy(values.size());
    reader.read(std::span(copy).first(7));
    reader.read(std::span(copy).subspan(7));
    EXPECT_TRUE(copy == values);
    EXPECT_THROW(reader.read(std::span(copy).first(1)), std::logic_error);
  }
}

TEST_F(NpyReaderTest, ReadsEveryVersion) {
  for (const char version : {'\1', '\2', '\3'}) {
    test::write_file(path, npy("'<f8'", "False", "(2, 3)", version));
    std::vector<double> values(6);
    NpyReader(path).read(values);
    EXPECT_THAT(values, testing::ElementsAre(1, 2, 3, 4, 5, 6));
  }
}

TEST_F(NpyReaderTest, RefusesOtherArrays) {
  expect_refusal(npy("'<f8'", "False", "(2, 3)", 4), "version 4");
  expect_refusal(npy("'>f8'", "False", "(2, 3)"), ">f8");
  expect_refusal(npy("'|b1'", "False", "(2, 3)"), "|b1");
  expect_refusal(npy("[('x', '<f8')]", "False", "(2, 3)"), "records");
  expect_refusal(npy("'<f8'", "True", "(2, 3)"), "Fortran");
  for (const char* shape :
       {"()", "(6,)", "(1, 2, 3, 1)", "(2, 3, 0)", "(0, 3)", "(-2, -3)", "(2, x)"})
    expect_refusal(npy("'<f8'", "False", shape), "two dimensions");
}

TEST_F(NpyReaderTest, RefusesWhatIsMissingOrDamaged) {
  expect_refusal("No such file");
  std::filesystem::create_directory(path);
  expect_refusal("not a regular file");
  std::filesystem::remove(path);

  expect_refusal("PK\3\4 a zip of arrays", "not a .npy");
  expect_refusal(npy("'<f8'", "False", "6"), "damaged");
  expect_refusal(npy("'<f8'", "False", "(2, 3)", 2).replace(11, 1, "\xff"), "damaged");
  expect_refusal(npy("'<f8'", "False", "(4294967296, 4294967296)"), "truncated");
  const std::string whole = npy("'<f8'", "False", "(2, 3)");
  for (const std::size_t size : {6, 9, 100, 310, 357}) {
    expect_refusal(whole.substr(0, size), "truncated");
  }
}

TEST_F(NpyReaderTest, AFileThatShrinksLaterIsAFailure) {
  OutputFile file(path);
  std::vector<double> values(10'000);
  NpyWriter(file, 100, 100, false).append(values);
  file.commit();
  NpyReader reader(path);
  std::filesystem::resize_file(path, 1000);
  EXPECT_THAT([&] { reader.read(values); },
              ThrowsMessage<std::runtime_error>(HasSubstr("map.npy")));
}

}  // namespace
}  // namespace chaosmap
