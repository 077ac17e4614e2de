// A line holds red, green and blue from 0 to 255, and whatever follows them is a comment. Fractint
// reads 256 lines, but programs that took up its format write any number.

#include <fmt/format.h>

#include <charconv>

#include "graphics/palette_files/formats.h"
#include "graphics/palette_files/lines.h"
#include "recipe/records.h"
#include "recipe/text.h"

namespace chaosmap::palette_files {
namespace {

Rgba color_on(const Line& line) {
  Rgba color{0, 0, 0, 255};
  std::string_view rest = line.text;
  for (std::size_t channel = 0; channel < 3; ++channel) {
    rest = trim(rest);
    const auto [end, error] =
        std::from_chars(rest.data(), rest.data() + rest.size(), color[channel]);
    rest.remove_prefix(end - rest.data());
    const bool has_fraction = rest.size() > 1 && rest[0] == '.' && is_digit(rest[1]);
    if (error != std::errc() || has_fraction) {
      throw csv::BadLine(
          line.number,
          fmt::format("{} does not begin with three whole numbers from 0 to 255, as the lines of a "
                      "Fractint map do; name any other table of colours .csv",
                      quote(line.text)));
    }
  }
  return color;
}

}  // namespace

ColorList read_fractint_map(std::string_view bytes) {
  const std::string text = text_in(bytes);
  ColorList list;
  for (const Line& line : lines_in(text)) {
    const bool is_comment = line.text.starts_with(';') || line.text.starts_with('#');
    if (!is_comment) list.push_back({color_on(line)});
  }
  check_length(list.size());
  return list;
}

}  // namespace chaosmap::palette_files
