// From a recipe's text to a palette, be it a name, a list of colours or a picture.
#include "graphics/palette.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>
#include <vector>

#include "base/errors.h"
#include "graphics/gradient.h"
#include "graphics/own_palette.h"
#include "recipe/recipe.h"

namespace chaosmap {
namespace {

Palette reversed(Palette palette) {
  palette.color_at = [forward = palette.color_at](double position) {
    return forward(1 - position);
  };
  if (palette.of_pair) {
    palette.of_pair = [upright = palette.of_pair](double across, double up) {
      return upright(1 - across, 1 - up);
    };
  } else if (palette.of_label) {
    // Labels have no last colour to start from, so each run of eight is reversed.
    palette.of_label = [forward = palette.of_label](int index) { return forward(index ^ 7); };
  } else if (!palette.cyclic && !palette.diverging && palette.decades == 0) {
    std::swap(palette.not_yet, palette.never);  // So "not yet" still continues the ramp.
  }
  return palette;
}

Palette unreversed_palette(const PaletteText& text) {
  if (text.form == PaletteForm::list) return listed_palette(parse_color_list(text.body));
  if (text.form == PaletteForm::picture) return pictured_palette(parse_palette_picture(text.body));
  return find_palette(text.body);
}

}  // namespace

const Color& Palette::without_value(Status status) const {
  switch (status) {
    case Status::not_computed: return not_computed;
    case Status::not_yet: return not_yet;
    case Status::never: return never;
    case Status::forbidden: return forbidden;
    case Status::value:
    case Status::failed: break;
  }
  return failed;
}

Palette parse_palette(std::string_view text) {
  try {
    const PaletteText parts(text);
    Palette palette = unreversed_palette(parts);
    palette.name = text;
    return parts.is_reversed ? reversed(palette) : palette;
  } catch (const BadValue& error) {
    throw InvalidSetting("palette", text, error.what());
  }
}

Palette palette_of(const Recipe& recipe, std::string_view text) {
  Palette palette = parse_palette(text);
  for (const auto& [setting, color] : {std::pair{"color-never", &palette.never},
                                       {"color-not-yet", &palette.not_yet},
                                       {"color-failed", &palette.failed},
                                       {"color-forbidden", &palette.forbidden}}) {
    if (!recipe.has(setting)) continue;
    *color = to_color(parse_color(recipe.text(setting)));
    if (color->alpha < 1) palette.translucent = true;
  }
  return palette;
}

const Palette& find_palette(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Palette& palette : palettes()) {
    if (palette.name == name) return palette;
    names.push_back(palette.name);
  }
  throw InvalidSetting("palette", name, fmt::format("must be one of {}", fmt::join(names, ", ")));
}

}  // namespace chaosmap
