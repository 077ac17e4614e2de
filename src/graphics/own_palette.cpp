#include "graphics/own_palette.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <memory>
#include <utility>

#include "graphics/gradient.h"

namespace chaosmap {
namespace {

/// A longer list is a finely sampled ramp, whose first colours would all look alike.
constexpr std::size_t most_label_colors = 64;

Rgb farthest_from_ramp(const Palette& palette, std::initializer_list<Rgb> candidates) {
  constexpr int steps = 32;
  return std::ranges::max(candidates, {}, [&](Rgb candidate) {
    const Oklab p = to_oklab(candidate);
    double least = 1;
    for (int step = 0; step <= steps; ++step) {
      const Oklab q = to_oklab(palette.color_at(static_cast<double>(step) / steps));
      least = std::min(least, std::hypot(p.lightness - q.lightness, p.a - q.a, p.b - q.b));
    }
    return least;
  });
}

/// As in the named palettes, "not yet" continues the ramp, and a failure stands out from it.
Palette with_special_colors(Palette palette) {
  palette.not_yet = rgb(0xffffff);
  palette.never = rgb(0x000000);
  if (to_oklab(palette.color_at(1)).lightness < to_oklab(palette.color_at(0)).lightness) {
    std::swap(palette.not_yet, palette.never);
  }
  palette.failed = farthest_from_ramp(palette, {rgb(0x00ff40), rgb(0xff00ff)});
  palette.doubtful = farthest_from_ramp(palette, {palette.doubtful, rgb(0x9c5c74)});
  return palette;
}

bool lets_light_through(const Rgba& color) { return color[3] < 255; }

/// The two pixels of a row or a column whose centres lie either side of a place.
struct PixelPair {
  std::size_t before, after;
  float share;  ///< Of the way from one to the other.

  PixelPair(double share_of_side, int side) {
    const double place = std::clamp(share_of_side * side - 0.5, 0.0, side - 1.0);
    before = static_cast<std::size_t>(place);
    after = static_cast<std::size_t>(std::ceil(place));
    share = static_cast<float>(place - std::floor(place));
  }
};

}  // namespace

Palette listed_palette(const ColorList& list) {
  Palette palette{
      .color_at = Gradient(list),
      .cyclic = list.front().color == list.back().color,
      .translucent = std::ranges::any_of(list, lets_light_through, &ListedColor::color)};
  const auto is_placed = [](const ListedColor& listed) { return listed.position.has_value(); };
  if (list.size() <= most_label_colors && std::ranges::none_of(list, is_placed)) {
    palette.of_label = [list](int index) { return to_color(list[index % list.size()].color); };
  }
  return with_special_colors(std::move(palette));
}

Palette pictured_palette(const PalettePicture& picture) {
  // Copies of the palette share the pixels.
  const auto pixels = std::make_shared<std::vector<Light>>();
  for (const Rgba& pixel : picture.pixels) pixels->push_back(light_of(to_color(pixel)));
  const auto look_up = [pixels, size = picture.size](double across, double up) {
    const PixelPair columns(across, size.width);
    const PixelPair rows(1 - up, size.height);
    const auto in_row = [&](std::size_t y) {
      const Light* const row = &(*pixels)[y * size.width];
      return mixed(row[columns.before], row[columns.after], columns.share);
    };
    return to_color(mixed(in_row(rows.before), in_row(rows.after), rows.share));
  };
  return with_special_colors(
      {.color_at = [look_up](double position) { return look_up(position, 0.5); },
       .translucent = std::ranges::any_of(picture.pixels, lets_light_through),
       .of_pair = look_up});
}

}  // namespace chaosmap
