#include "recipe/presets.h"

#include <fmt/format.h>

#include <cmath>

#include "recipe/recipe.h"

namespace chaosmap {
namespace {

/// The classic picture's last band of colour ends at 10000 sqrt(l/g).
std::string classic_t_max(const Recipe& recipe) {
  const double g = recipe.number("g");
  if (g == 0) return Recipe().text("t-max");  // Without gravity there is no such time.
  return fmt::format("{:.6g}", 10000 * std::sqrt(recipe.number("l1") / g));
}

}  // namespace

std::span<const Preset> all_presets() {
  static const std::vector<Preset> presets = {
      {.name = "classic",
       .description = "the best-known picture: rods, theta by theta2, in four bands of colour",
       .entries = {{"model", "rods"},
                   {"x", "theta"},
                   {"y", "theta2"},
                   {"flip", "either"},
                   {"t-max", classic_t_max},
                   {"palette", "classic"}}},
  };
  return presets;
}

}  // namespace chaosmap
