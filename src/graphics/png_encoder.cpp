#include "graphics/png_encoder.h"

#include <algorithm>
#include <utility>

#include "graphics/png_chunk.h"
#include "graphics/png_recipe.h"

namespace chaosmap {
namespace {

using namespace std::string_literals;

/// Each byte less the one above it. To try all five filters on every row would take longer than
/// all the rest.
constexpr char up_filter = 2;

/// 8 bits a channel, RGB, the one compression and set of filters that exist, and no interlacing.
std::string header(Size size) {
  return big_endian(size.width) + big_endian(size.height) + "\x08\x02\0\0\0"s;
}

}  // namespace

PngEncoder::PngEncoder(ByteSink write, Size size, std::string_view recipe)
    : write_(std::move(write)),
      zlib_([this](std::string_view piece) { write_(png_chunk("IDAT", piece)); }),
      rows_left_(size.height),
      above_(size.width * sizeof(Rgb)),
      filtered_(1 + above_.size(), up_filter) {
  write_(png_signature);
  write_(png_chunk("IHDR", header(size)));
  if (!recipe.empty()) write_(png_recipe_chunk(recipe));
}

void PngEncoder::add_rows(std::span<const Rgb> rows) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(rows.data());
  for (std::size_t i = 0; i < rows.size_bytes(); i += above_.size()) add_row(bytes + i);
}

void PngEncoder::add_row(const std::uint8_t* row) {
  std::transform(row, row + above_.size(), above_.begin(), filtered_.begin() + 1, std::minus());
  std::copy_n(row, above_.size(), above_.begin());
  zlib_.write(filtered_);
  if (--rows_left_ > 0) return;
  zlib_.finish();
  write_(png_chunk("IEND", ""));
}

std::string png_of(const Image& image, std::string_view recipe) {
  std::string png;
  PngEncoder([&](std::string_view bytes) { png += bytes; }, image.size(), recipe)
      .add_rows(image.pixels());
  return png;
}

}  // namespace chaosmap
