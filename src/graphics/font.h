// One line of UTF-8 text in DejaVu Sans, which is built into the program. A size is the em, in
// pixels.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace chaosmap {

/// The height of capitals and digits, in ems.
constexpr double cap_height = 0.73;

/// A character's ink, placed from the start of the line's baseline, with y downwards.
struct Glyph {
  int left = 0, top = 0, width = 0, height = 0;
  std::vector<std::uint8_t> coverage;  ///< Row by row; 255 is solid.
};

double text_width(std::string_view text, double size);

/// Leaves out the glyphs that `wanted` refuses, which it sees placed but still without coverage.
std::vector<Glyph> rasterize(std::string_view text, double size,
                             const std::function<bool(const Glyph&)>& wanted = nullptr);

/// Breaks the text at spaces into lines no wider than `width`, but for single words that are.
std::vector<std::string> wrap(std::string_view text, double size, double width);

/// The same for text that may be anything: it cuts words that are too wide, and ends with "…" if
/// there would be more than a few lines.
std::vector<std::string> wrap_title(std::string_view text, double size, double width);

}  // namespace chaosmap
