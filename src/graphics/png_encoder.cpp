#include "graphics/png_encoder.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <functional>
#include <memory>
#include <stdexcept>
#include <utility>

#include "base/parallel.h"
#include "graphics/png_chunk.h"
#include "graphics/png_recipe.h"

namespace chaosmap {
namespace {

using namespace std::string_literals;

/// The zeros: the one compression and set of filters that exist, and no interlacing.
std::string header_chunk(Size size, PixelFormat format) {
  const char color_type = format.alpha ? 6 : 2;
  return png_chunk("IHDR", big_endian(size.width) + big_endian(size.height) +
                               static_cast<char>(format.bits) + color_type + "\0\0\0"s);
}

/// With the gamma, white and primaries that the standard gives for readers that know no sRGB.
std::string srgb_chunks() {
  std::string chromaticities;
  for (const std::uint32_t number : {31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000}) {
    chromaticities += big_endian(number);
  }
  return png_chunk("sRGB", /*perceptual intent*/ "\0"s) + png_chunk("gAMA", big_endian(45455)) +
         png_chunk("cHRM", chromaticities);
}

std::string density_chunk(double dpi) {
  const std::string in_a_metre = big_endian(std::lround(dpi / metres_an_inch));
  return png_chunk("pHYs", in_a_metre + in_a_metre + '\1');
}

/// The checksum of the scanlines, which is no part of the file, and then their chunk.
std::string strip_of(std::string_view scanlines) {
  const std::uint32_t adler = adler32(scanlines);
  return std::string(reinterpret_cast<const char*>(&adler), sizeof(adler)) +
         png_chunk("IDAT", deflate_piece(scanlines));
}

/// Calls `make(first, count)` for each strip among so many rows, which are counted from `top`.
std::vector<std::string> make_strips(const PngStrips& picture, int top, std::size_t rows,
                                     const auto& make) {
  std::vector<std::size_t> cuts{0};
  while (cuts.back() < rows) {
    cuts.push_back(picture.end_of(top + static_cast<int>(cuts.back())) - top);
  }
  if (cuts.back() != rows) throw std::logic_error("these rows end inside a strip");

  std::vector<std::string> strips(cuts.size() - 1);
  parallel_for(std::ssize(strips),
               [&](std::size_t i) { strips[i] = make(cuts[i], cuts[i + 1] - cuts[i]); });
  return strips;
}

/// A strip's first row is filtered by Sub, and the others by Up.
std::string filtered_strip(Pixels pixels, std::size_t width, PixelFormat format) {
  const auto* const bytes = reinterpret_cast<const char*>(pixels.data());
  const std::size_t step = format.bytes();
  const std::size_t length = step * width;
  std::string scanlines(pixels.size() / length * (1 + length), '\0');
  char* next = scanlines.data();
  for (const char* row = bytes; row < bytes + pixels.size(); row += length) {
    *next++ = static_cast<char>(row == bytes ? PngFilter::sub : PngFilter::up);
    if (row == bytes) {
      std::transform(row + step, row + length, row, std::copy_n(row, step, next), std::minus());
    } else {
      std::transform(row, row + length, row - length, next, std::minus());
    }
    // The filters treat each byte alone, so the high ones can be put first afterwards.
    if (format.bits == 16 && std::endian::native == std::endian::little) {
      for (std::size_t i = 0; i < length; i += 2) std::swap(next[i], next[i + 1]);
    }
    next += length;
  }
  return scanlines;
}

}  // namespace

std::vector<std::string> png_strips(const PngStrips& picture, int top, std::span<const Rgb> pixels,
                                    bool reversed) {
  const std::size_t width = picture.width();
  const std::size_t rows = pixels.size() / width;
  return make_strips(picture, top, rows, [&](std::size_t first, std::size_t count) {
    std::span own =
        pixels.subspan((reversed ? rows - first - count : first) * width, count * width);
    std::vector<Rgb> turned;
    if (reversed) {
      turned.assign(own.rbegin(), own.rend());
      own = turned;
    }
    return strip_of(filtered_strip(as_bytes(own), width, {}));
  });
}

std::vector<std::string> png_strips(const PngStrips& picture, int top, std::string_view scanlines) {
  const std::size_t length = picture.scanline_bytes();
  return make_strips(picture, top, scanlines.size() / length,
                     [&](std::size_t first, std::size_t count) {
                       return strip_of(scanlines.substr(first * length, count * length));
                     });
}

PngEncoder::PngEncoder(ByteSink write, const PictureHeader& header)
    : write_(std::move(write)),
      picture_(header.size.width, header.size.height),
      format_(header.format),
      row_bytes_(format_.bytes() * header.size.width) {
  write_(png_signature);
  write_(header_chunk(header.size, format_));
  write_(srgb_chunks());
  if (header.dpi) write_(density_chunk(*header.dpi));
  if (!header.recipe.empty()) write_(png_recipe_chunk(header.recipe));
  write_(png_chunk("IDAT", zlib_header));
}

/// Several strips for each thread, since their cost varies, but not much over 32 MiB.
int PngEncoder::rows_in_next_batch() const {
  const std::size_t bytes = std::size_t{1} * std::min(team_threads(), 32) << 20;
  const int rows = static_cast<int>(bytes / row_bytes_);
  return picture_.end_of(std::min(rows_written_ + rows, picture_.height() - 1)) - rows_written_;
}

void PngEncoder::add_rows(Pixels rows) {
  while (!rows.empty()) {
    if (rows_written_ == picture_.height()) throw std::logic_error("the picture has no more rows");
    if (waiting_ == 0) batch_.resize(rows_in_next_batch() * row_bytes_);

    const std::size_t taken = std::min(rows.size(), batch_.size() - waiting_);
    parallel_for_runs(taken, [&](std::size_t first, std::size_t count) {
      std::copy_n(&rows[first], count, &batch_[waiting_ + first]);
    });
    rows = rows.subspan(taken);
    waiting_ += taken;
    if (waiting_ < batch_.size()) return;

    const auto make = [&](std::size_t first, std::size_t count) {
      const Pixels own = std::span(batch_).subspan(first * row_bytes_, count * row_bytes_);
      return strip_of(filtered_strip(own, picture_.width(), format_));
    };
    for (const std::string& strip :
         make_strips(picture_, rows_written_, waiting_ / row_bytes_, make)) {
      add_strip(strip);
    }
    waiting_ = 0;
  }
}

int PngEncoder::add_strip(std::string_view strip) {
  const int rows = picture_.end_of(rows_written_) - rows_written_;
  std::uint32_t adler = 0;
  std::memcpy(&adler, strip.data(), sizeof(adler));
  adler_ = adler32_of_both(adler_, adler, rows * (1 + row_bytes_));
  write_(strip.substr(sizeof(adler)));

  rows_written_ += rows;
  if (rows_written_ == picture_.height()) {
    write_(png_chunk("IDAT", zlib_ending(adler_)));
    write_(png_chunk("IEND", ""));
  }
  return rows;
}

std::string png_of(const Image& image, std::string_view recipe) {
  std::string png;
  PngEncoder([&](std::string_view bytes) { png += bytes; },
             {.size = image.size(), .recipe = std::string(recipe)})
      .add_rows(as_bytes(image.pixels()));
  return png;
}

}  // namespace chaosmap
