#include "plan/closer.h"

#include <fmt/format.h>

#include <utility>

#include "base/errors.h"
#include "plan/reframe.h"
#include "plan/seek.h"
#include "plan/view.h"
#include "recipe/doubtful_angles.h"
#include "recipe/number.h"
#include "recipe/window.h"

namespace chaosmap {
namespace {

/// The plane of `recipe`, around the middle of a pixel of `shown`.
Plane plane_around(const std::string& pixel, const Recipe& recipe, const Recipe& shown) {
  for (const AxisSettings& axis : both_axes) {
    for (const std::string_view name : {axis.quantity, axis.scale}) {
      if (recipe.text(name) == shown.text(name)) continue;
      throw InvalidSetting(
          "pixel", pixel,
          fmt::format("is of a map whose {} is {}; keep that, or leave out --pixel", name,
                      shown.text(name)));
    }
  }
  const auto at = [](const PlaneAxis& axis, double offset) {
    using physics::F64x2;
    return wide_of(fma(F64x2(offset), F64x2(axis.width), F64x2(axis.center)));
  };
  const Size size = shown.size("size");
  const auto [column, row] = parse_pixel(pixel, size);
  const Plane before = plane_of(shown);
  Plane plane = plane_of(recipe);
  plane.x.center = at(before.x, (column + 0.5) / size.width - 0.5);
  plane.y.center = at(before.y, 0.5 - (row + 0.5) / size.height);
  return plane;
}

Recipe centred_and_zoomed(const Recipe& recipe, const Recipe& shown, const Move& move) {
  Plane plane = move.pixel ? plane_around(*move.pixel, recipe, shown) : plane_of(recipe);
  const physics::F64x2 factor(parse_number(canonical_value(
      {.name = "zoom", .default_text = "1", .limits = {.least = 1e-30, .most = 1e30}},
      move.zoom.value_or("1"))));
  for (PlaneAxis* axis : {&plane.x, &plane.y}) {
    axis->width = wide_of(physics::F64x2(axis->width) / factor);
  }
  return with_radians_marked(with_axes(recipe, plane.x, plane.y), recipe, recipe.blank());
}

}  // namespace

Moved moved(Recipe recipe, const Recipe& shown, const Move& move, const Progress& progress) {
  std::vector<std::string> warnings;
  if (move.pixel && shown.flag("annotate")) {
    warnings.emplace_back(
        "--pixel counts from the top left of the map itself, so leave out the margins that an "
        "annotated picture has around it");
  }
  if (move.pixel || move.zoom) recipe = centred_and_zoomed(recipe, shown, move);
  if (!move.seeks) return {std::move(recipe), "", warnings};

  const std::optional<Sought> sought = seek_detail(recipe, progress);
  if (!sought) {
    throw BadInput(fmt::format(
        "--seek found no detail within five widths of this window, only smooth colour or noise; "
        "start from a pixel among stripes{}",
        recipe.is_auto("t-max") ? "" : ", or give --t-max auto"));
  }
  return {sought->recipe, sought->text(), warnings};
}

}  // namespace chaosmap
