#include "base/npy.h"
#include "base/parallel.h"
#include "base/stored.h"

#include <fmt/format.h>

#include <algorithm>

#include <bit>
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

constexpr auto truth = [](std::uint8_t byte) -> std::uint8_t { return byte != 0 ? 1 : 0; };

void count_off(std::int64_t& missing, std::int64_t count) {
  if (count > missing) throw std::logic_error("more values than the array holds");
  missing -= count;
}

/// Converts on OpenMP's threads, a million values at a time.
template <class Value, class Convert>
void write_as(Convert convert, std::span<Value> values, std::vector<std::byte>& buffer,
              OutputFile& file) {
  using Stored = decltype(convert(values[0]));
  while (!values.empty()) {
    const std::span piece = values.first(std::min(values.size(), std::size_t{1} << 20));
    buffer.resize(std::max(buffer.size(), piece.size() * sizeof(Stored)));
    auto* const converted = reinterpret_cast<Stored*>(buffer.data());
    parallel_for_runs(piece.size(), [&](std::size_t first, std::size_t count) {
      std::ranges::transform(piece.subspan(first, count), converted + first, convert);
    });
    file.write({reinterpret_cast<const char*>(converted), piece.size() * sizeof(Stored)});
    values = values.subspan(piece.size());
  }
}

}  // namespace

NpyWriter::NpyWriter(OutputFile& file, std::int64_t height, std::int64_t width,
                     bool single_precision, int channels)
    : file_(file), missing_(height * width * channels), single_precision_(single_precision) {
  file_.write(header(single_precision ? "<f4" : "<f8", height, width, channels));
}

void NpyWriter::append(ConstValues values) {
  count_off(missing_, std::ssize(values));
  values.visit([&](auto numbers) {
    if (single_precision_) {
      write_as(as_stored<float>, numbers, buffer_, file_);
    } else {
      write_as(as_stored<double>, numbers, buffer_, file_);
    }
  });
}

NpyMaskWriter::NpyMaskWriter(OutputFile& file, std::int64_t height, std::int64_t width)
    : file_(file), missing_(height * width) {
  file_.write(header("|b1", height, width));
}

void NpyMaskWriter::append(std::span<const std::uint8_t> mask) {
  count_off(missing_, std::ssize(mask));
  write_as(truth, mask, buffer_, file_);
}

}  // namespace chaosmap
