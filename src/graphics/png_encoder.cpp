#include "graphics/png_encoder.h"

#include <algorithm>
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

/// 8 bits a channel, RGB, the one compression and set of filters that exist, and no interlacing.
std::string header(Size size) {
  return big_endian(size.width) + big_endian(size.height) + "\x08\x02\0\0\0"s;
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
void filter_strip(std::span<const Rgb> pixels, std::size_t width, char* scanlines) {
  const auto* const bytes = reinterpret_cast<const char*>(pixels.data());
  const std::size_t length = sizeof(Rgb) * width;
  *scanlines++ = static_cast<char>(PngFilter::sub);
  scanlines = std::copy_n(bytes, sizeof(Rgb), scanlines);
  scanlines = std::transform(bytes + sizeof(Rgb), bytes + length, bytes, scanlines, std::minus());
  for (const char* row = bytes + length; row < bytes + pixels.size_bytes(); row += length) {
    *scanlines++ = static_cast<char>(PngFilter::up);
    scanlines = std::transform(row, row + length, row - length, scanlines, std::minus());
  }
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
    std::string scanlines(count * picture.scanline_bytes(), '\0');
    filter_strip(own, width, scanlines.data());
    return strip_of(scanlines);
  });
}

std::vector<std::string> png_strips(const PngStrips& picture, int top, std::string_view scanlines) {
  const std::size_t length = picture.scanline_bytes();
  return make_strips(picture, top, scanlines.size() / length,
                     [&](std::size_t first, std::size_t count) {
                       return strip_of(scanlines.substr(first * length, count * length));
                     });
}

PngEncoder::PngEncoder(ByteSink write, Size size, std::string_view recipe)
    : write_(std::move(write)), picture_(size.width, size.height) {
  write_(png_signature);
  write_(png_chunk("IHDR", header(size)));
  if (!recipe.empty()) write_(png_recipe_chunk(recipe));
  write_(png_chunk("IDAT", zlib_header));
}

/// Several strips for each thread, since their cost varies, but not much over 32 MiB.
int PngEncoder::rows_in_next_batch() const {
  const std::size_t bytes = std::size_t{1} * std::min(team_threads(), 32) << 20;
  const int rows = static_cast<int>(bytes / picture_.scanline_bytes());
  return picture_.end_of(std::min(rows_written_ + rows, picture_.height() - 1)) - rows_written_;
}

void PngEncoder::add_rows(std::span<const Rgb> rows) {
  while (!rows.empty()) {
    if (rows_written_ == picture_.height()) throw std::logic_error("the picture has no more rows");
    if (waiting_ == 0) batch_.resize(std::size_t{1} * rows_in_next_batch() * picture_.width());

    const std::size_t taken = std::min(rows.size(), batch_.size() - waiting_);
    parallel_for_runs(taken, [&](std::size_t first, std::size_t count) {
      std::copy_n(&rows[first], count, &batch_[waiting_ + first]);
    });
    rows = rows.subspan(taken);
    waiting_ += taken;
    if (waiting_ < batch_.size()) return;

    for (const std::string& strip : png_strips(picture_, rows_written_, batch_)) add_strip(strip);
    waiting_ = 0;
  }
}

int PngEncoder::add_strip(std::string_view strip) {
  const int rows = picture_.end_of(rows_written_) - rows_written_;
  std::uint32_t adler = 0;
  std::memcpy(&adler, strip.data(), sizeof(adler));
  adler_ = adler32_of_both(adler_, adler, rows * picture_.scanline_bytes());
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
  PngEncoder([&](std::string_view bytes) { png += bytes; }, image.size(), recipe)
      .add_rows(image.pixels());
  return png;
}

}  // namespace chaosmap
