// The input is tried as each kind of palette file that is text, and as the setting's value.

#include "graphics/palette.h"

#include <string>

#include "fuzz/fuzz.h"
#include "graphics/palette_files/formats.h"
#include "recipe/palette_text.h"

namespace chaosmap::fuzz {
namespace {

bool is_a_color(const Color& color) {
  const auto is_share = [](double part) { return part >= 0 && part <= 1; };
  return is_share(color.r) && is_share(color.g) && is_share(color.b) && is_share(color.alpha);
}

/// A recipe holds the text as it is, and it gives a colour everywhere.
void check_usable(const std::string& text) {
  require(canonical_colors(PaletteText(text)) == text);
  const Palette palette = parse_palette(text);
  for (const double position : {0.0, 1e-7, 0.25, 0.5, 0.7, 1.0}) {
    const Color color = palette.color_at(position);
    require(is_a_color(color) && (palette.translucent || color.alpha == 1));
    require(!palette.of_pair || is_a_color(palette.of_pair(position, position)));
  }
  require(!palette.of_label || is_a_color(palette.of_label(100)));
}

}  // namespace

void check(std::string_view input) {
  using namespace palette_files;
  for (const auto reader : {read_fractint_map, read_gimp_gradient, read_color_table}) {
    if (const auto list = unless_refused([&] { return reader(input); })) {
      check_usable(format_color_list(*list));
    }
  }
  if (const auto text = unless_refused([&] { return canonical_colors(PaletteText(input)); })) {
    check_usable(*text);
  }
}

}  // namespace chaosmap::fuzz
