#include "engine/view.h"

#include <fmt/format.h>

#include <string>
#include <string_view>

#include "support/errors.h"

namespace chaosmap {
namespace {

bool is_lower_angle(std::string_view quantity) { return quantity == "phi" || quantity == "theta2"; }

/// Whether the lower arm keeps its angle to the vertical, not to the upper arm, as theta changes.
bool lower_angle_is_absolute(const Recipe& recipe) {
  return recipe.has("theta2") || recipe.text("x") == "theta2" || recipe.text("y") == "theta2";
}

void check_axes(const Recipe& recipe) {
  const std::string x = recipe.text("x");
  const std::string y = recipe.text("y");
  if (is_lower_angle(x) == is_lower_angle(y)) {
    throw InvalidSetting(recipe.has("y") ? "y" : "x", recipe.has("y") ? y : x,
                         fmt::format("both axes would be the {} arm's angle; put theta on one and "
                                     "phi or theta2 on the other",
                                     is_lower_angle(x) ? "lower" : "upper"));
  }
  for (const std::string_view angle : {"theta", "phi", "theta2"}) {
    if (!recipe.has(angle)) continue;
    const std::string_view axis = is_lower_angle(angle) == is_lower_angle(x) ? "x" : "y";
    throw InvalidSetting(angle, recipe.text(angle),
                         fmt::format("cannot be fixed while {} is the {} axis; use {}-range, or "
                                     "center and span",
                                     recipe.text(axis), axis, axis));
  }
}

Start direction_of(std::string_view quantity, const Recipe& recipe) {
  if (is_lower_angle(quantity)) return {.theta2 = 1};
  return {.theta = 1, .theta2 = lower_angle_is_absolute(recipe) ? 0.0 : 1.0};
}

void set_edges(GridAxis& axis, const Range& edges) {
  axis.center = (edges.lo + edges.hi) / 2;
  axis.width = edges.hi - edges.lo;
}

}  // namespace

Start start_of(const Recipe& recipe) {
  const double theta = recipe.number("theta");
  const double alpha = recipe.number("alpha");
  return {.theta = theta,
          .theta2 = recipe.has("theta2") ? recipe.number("theta2") : theta + recipe.number("phi"),
          .w1 = alpha,
          .w2 = recipe.has("omega2") ? recipe.number("omega2") : alpha + recipe.number("beta")};
}

Grid grid_of(const Recipe& recipe) {
  check_axes(recipe);
  const Size size = recipe.size("size");
  const auto samples = static_cast<int>(recipe.integer("samples"));
  Grid grid{
      .origin = start_of(recipe),
      .x = {.direction = direction_of(recipe.text("x"), recipe), .count = size.width * samples},
      .y = {.direction = direction_of(recipe.text("y"), recipe), .count = size.height * samples}};

  if (recipe.applies("span")) {
    const Point center = recipe.point("center");
    grid.x.center = center.x;
    grid.y.center = center.y;
    grid.x.width = recipe.number("span");
    grid.y.width = grid.x.width * (static_cast<double>(size.height) / size.width);
  } else {
    set_edges(grid.x, recipe.range("x-range"));
    set_edges(grid.y, recipe.range("y-range"));
  }
  return grid;
}

bool is_point_symmetric(const Grid& grid) {
  const Start& origin = grid.origin;
  return grid.x.center == 0 && grid.y.center == 0 && origin.theta == 0 && origin.theta2 == 0 &&
         origin.w1 == 0 && origin.w2 == 0;
}

}  // namespace chaosmap
