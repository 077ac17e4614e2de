#include "graphics/font.h"

#include <stb_truetype.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "base/unicode.h"

/// The font's file; see cmake/Font.cmake.
extern "C" const unsigned char* chaosmap_dejavu_sans();

namespace chaosmap {
namespace {

const stbtt_fontinfo* font() {
  static const stbtt_fontinfo info = [] {
    stbtt_fontinfo parsed{};
    if (stbtt_InitFont(&parsed, chaosmap_dejavu_sans(), 0) == 0) {
      throw std::runtime_error("the built-in font is damaged");
    }
    return parsed;
  }();
  return &info;
}

float pixels_per_unit(double size) {
  return stbtt_ScaleForMappingEmToPixels(font(), static_cast<float>(size));
}

/// Calls `place(glyph, x)` for each character, and returns the line's width.
template <class Place>
double typeset(std::string_view text, double size, const Place& place) {
  const double scale = pixels_per_unit(size);
  double x = 0;
  int previous = 0;
  for (const char32_t character : to_utf32(text)) {
    const int glyph = stbtt_FindGlyphIndex(font(), static_cast<int>(character));
    x += scale * stbtt_GetGlyphKernAdvance(font(), previous, glyph);
    place(glyph, x);
    int advance = 0;
    stbtt_GetGlyphHMetrics(font(), glyph, &advance, nullptr);
    x += scale * advance;
    previous = glyph;
  }
  return x;
}

float fraction(double x) { return static_cast<float>(x - std::floor(x)); }

Glyph place_glyph(int index, double x, float scale) {
  Glyph glyph;
  int right = 0;
  int bottom = 0;
  stbtt_GetGlyphBitmapBoxSubpixel(font(), index, scale, scale, fraction(x), 0, &glyph.left,
                                  &glyph.top, &right, &bottom);
  glyph.width = right - glyph.left;
  glyph.height = bottom - glyph.top;
  glyph.left += static_cast<int>(std::floor(x));
  return glyph;
}

void fill_coverage(Glyph& glyph, int index, double x, float scale) {
  glyph.coverage.resize(static_cast<std::size_t>(glyph.width) * glyph.height);
  stbtt_MakeGlyphBitmapSubpixel(font(), glyph.coverage.data(), glyph.width, glyph.height,
                                glyph.width, scale, scale, fraction(x), 0, index);
}

std::size_t end_of_line(std::string_view text, double size, double width) {
  if (text_width(text, size) <= width) return text.size();
  const auto end_of_word = [&](std::size_t from) {
    return std::min(text.find(' ', from + 1), text.size());
  };
  std::size_t end = end_of_word(0);
  while (text_width(text.substr(0, end_of_word(end)), size) <= width) end = end_of_word(end);

  // A break after a comma keeps "g = 9.81 m/s²" together.
  const std::size_t comma = text.substr(0, end + 1).rfind(", ");
  return comma != std::string_view::npos && comma > end / 2 ? comma + 1 : end;
}

}  // namespace

double text_width(std::string_view text, double size) {
  return typeset(text, size, [](int /*glyph*/, double /*x*/) {});
}

std::vector<Glyph> rasterize(std::string_view text, double size,
                             const std::function<bool(const Glyph&)>& wanted) {
  const float scale = pixels_per_unit(size);
  std::vector<Glyph> glyphs;
  typeset(text, size, [&](int index, double x) {
    Glyph glyph = place_glyph(index, x, scale);
    if (wanted && !wanted(glyph)) return;
    fill_coverage(glyph, index, x, scale);
    glyphs.push_back(std::move(glyph));
  });
  return glyphs;
}

std::vector<std::string> wrap(std::string_view text, double size, double width) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::size_t end = end_of_line(text, size, width);
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(text.find_first_not_of(' ', end), text.size()));
  }
  return lines;
}

}  // namespace chaosmap
