#include "frontends/explorer/edit.h"

#include <fmt/format.h>

#include <utility>

#include "plan/reframe.h"
#include "plan/view.h"
#include "recipe/doubtful_angles.h"
#include "recipe/window.h"

namespace chaosmap::explorer {
namespace {

bool differs(const Recipe& recipe, const Recipe& changes, std::string_view name) {
  return changes.has(name) && changes.text(name) != recipe.text(name);
}

void suggest(Recipe& changes, std::string_view name, std::string_view value) {
  if (!changes.has(name)) changes.set(name, value);
}

void change_quantity(const Recipe& recipe, Recipe& changes, const AxisSettings& names,
                     const PlaneAxis& axis) {
  const Quantity& next = changes.on_axis(names.quantity).quantity;
  if (outdates(recipe, changes, names)) suggest(changes, names.range, next.usual_range);
  // The new plane passes through the middle of the old window.
  if (next.index != axis.quantity && axis.angle) {
    suggest(changes, recipe.on_axis(names.quantity).name, coordinate_text(axis, 0.5, 0.01));
  }
}

std::string range_above_zero(const PlaneAxis& axis) {
  const double hi = axis.center.hi + axis.width.hi / 2;
  const bool reaches_zero = hi > 0 && hi <= axis.width.hi;
  return reaches_zero ? fmt::format("{:g}:{:g}", hi / 100, hi) : range_text(axis);
}

}  // namespace

Recipe edited(Recipe recipe, Recipe changes) {
  const Recipe before = recipe;
  const Recipe typed = changes;
  const Plane plane = plane_of(recipe);
  for (const auto& [names, axis] : {std::pair{both_axes[0], plane.x}, {both_axes[1], plane.y}}) {
    if (differs(recipe, changes, names.quantity)) {
      change_quantity(recipe, changes, names, axis);
    } else if (differs(recipe, changes, names.scale) && !axis.logarithmic) {
      suggest(changes, names.range, range_above_zero(axis));
    }
  }
  if (differs(recipe, changes, "map")) {
    suggest(changes, "color-range", "auto");
    // These suit only maps of times, and of labels.
    if (const std::string palette = recipe.text("palette");
        palette == "classic" || palette == "prism" || palette == "mosaic")
      suggest(changes, "palette", "auto");
    if (changes.map() == MapKind::value && !recipe.has("of"))
      suggest(changes, "of", recipe.schema()->quantity(0).plain_name());
  }
  recipe.override_with(changes);
  return with_radians_marked(std::move(recipe), before, typed);
}

}  // namespace chaosmap::explorer
