#include "graphics/font.h"

#include <stb_truetype.h>

#include <algorithm>
#include <array>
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

/// Whether the space at `at` lies inside such as "ε = 0.1" or "(0, 0.1) m".
bool binds(std::string_view text, std::size_t at) {
  constexpr std::array<std::string_view, 7> units = {"m", "s", "kg", "rad", "N", "J", "Hz"};
  const std::string_view before = text.substr(0, at);
  const std::string_view after = text.substr(at + 1);
  return before.ends_with('=') || after.starts_with('=') ||
         std::ranges::count(before, '(') > std::ranges::count(before, ')') ||
         std::ranges::count(units, after.substr(0, after.find_first_of(" ,/"))) > 0;
}

/// The last place up to `end` at which a line ends well, or else `end`.
std::size_t best_break(std::string_view text, std::size_t end) {
  // A break after a comma keeps a clause together.
  const std::size_t comma = text.substr(0, end + 1).rfind(", ");
  const bool has_comma = comma != std::string_view::npos && comma > end / 2;
  for (std::size_t at = has_comma ? comma + 1 : end; at > 0; --at) {
    if (at == text.size() || (text[at] == ' ' && !binds(text, at))) return at;
  }
  return end;
}

/// The end of the last whole character that fits, or of the first.
std::size_t end_of_fit(std::string_view text, double size, double width) {
  std::size_t end = 0;
  for (std::size_t at = 1; at <= text.size(); ++at) {
    if (at < text.size() && (text[at] & 0xc0) == 0x80) continue;  // It continues a character.
    if (end > 0 && text_width(text.substr(0, at), size) > width) break;
    end = at;
  }
  return end;
}

std::size_t end_of_line(std::string_view text, double size, double width) {
  if (text_width(text, size) <= width) return text.size();
  const auto end_of_word = [&](std::size_t from) {
    return std::min(text.find(' ', from + 1), text.size());
  };
  std::size_t end = end_of_word(0);
  while (text_width(text.substr(0, end_of_word(end)), size) <= width) end = end_of_word(end);
  return best_break(text, end);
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

std::vector<std::string> wrap_title(std::string_view text, double size, double width) {
  constexpr std::size_t most_lines = 6;
  constexpr std::size_t most_bytes = 600;  // Of a line. Some characters have no width.
  std::vector<std::string> lines;
  while (!text.empty() && lines.size() < most_lines) {
    const std::string_view next = text.substr(0, most_bytes);
    std::size_t end = end_of_line(next, size, width);
    if (text_width(next.substr(0, end), size) > width) end = end_of_fit(next, size, width);
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(text.find_first_not_of(' ', end), text.size()));
  }
  if (!text.empty()) {
    std::string& last = lines.back();
    last.resize(end_of_fit(last, size, width - text_width("…", size)));
    last += "…";
  }
  return lines;
}

}  // namespace chaosmap
