#include "base/npy.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <string>

namespace chaosmap {
namespace {

static_assert(std::endian::native == std::endian::little,
              "values are stored as they lie in memory");

/// Version 1.0: a magic string, the length of the rest, and a Python dictionary padded with spaces.
/// NumPy aligns the values to 64 bytes, and 128 have room for any of our shapes.
std::string header(std::string_view type, std::int64_t height, std::int64_t width,
                   int channels = 1) {
  using namespace std::string_view_literals;
  constexpr std::string_view magic = "\x93NUMPY\x01\x00"sv;
  constexpr char length = 128 - magic.size() - 2;
  const std::string dictionary =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}, {}{}), }}", type, height,
                  width, channels > 1 ? fmt::format(", {}", channels) : "");
  return fmt::format("{}{}{}{:<{}}\n", magic, length, '\0', dictionary, length - 1);
}

template <class Real>
Real stored(double value) {
  return std::isnan(value) ? std::numeric_limits<Real>::quiet_NaN() : static_cast<Real>(value);
}

std::uint8_t truth(std::uint8_t byte) { return byte != 0 ? 1 : 0; }

void count_off(std::int64_t& missing, std::int64_t count) {
  if (count > missing) throw std::logic_error("more values than the array holds");
  missing -= count;
}

template <auto convert, class Value>
void write_as(OutputFile& file, std::span<const Value> values) {
  std::array<decltype(convert(Value{})), 4096> piece;
  while (!values.empty()) {
    const std::size_t count = std::min(values.size(), piece.size());
    std::ranges::transform(values.first(count), piece.begin(), convert);
    file.write({reinterpret_cast<const char*>(piece.data()), count * sizeof(piece[0])});
    values = values.subspan(count);
  }
}

}  // namespace

NpyWriter::NpyWriter(OutputFile& file, std::int64_t height, std::int64_t width,
                     bool single_precision, int channels)
    : file_(file), missing_(height * width * channels), single_precision_(single_precision) {
  file_.write(header(single_precision ? "<f4" : "<f8", height, width, channels));
}

void NpyWriter::append(std::span<const double> values) {
  count_off(missing_, std::ssize(values));
  if (single_precision_) {
    write_as<stored<float>>(file_, values);
  } else {
    write_as<stored<double>>(file_, values);
  }
}

NpyMaskWriter::NpyMaskWriter(OutputFile& file, std::int64_t height, std::int64_t width)
    : file_(file), missing_(height * width) {
  file_.write(header("|b1", height, width));
}

void NpyMaskWriter::append(std::span<const std::uint8_t> mask) {
  count_off(missing_, std::ssize(mask));
  write_as<truth>(file_, mask);
}

}  // namespace chaosmap
