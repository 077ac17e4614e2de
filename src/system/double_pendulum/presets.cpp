

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "recipe/recipe.h"
#include "system/double_pendulum/double_pendulum.h"
#include "system/double_pendulum/places.h"

namespace chaosmap::double_pendulum {
namespace {

/// The classic picture's last band of colour ends at 10000 sqrt(l/g).
std::string classic_t_max(const Recipe& recipe) {
  const double g = recipe.number("g");
  if (g == 0) return recipe.blank().text("t-max");  // Without gravity there is no such time.
  return fmt::format("{:.6g}", 10000 * std::sqrt(recipe.number("l1") / g));
}

/// A range of flip times would suit no other map.
std::string for_flips(const Recipe& recipe, const char* range) {
  return recipe.text("map") == "flip" ? range : "auto";
}

}  // namespace

std::vector<Preset> presets() {
  std::vector<Preset> all{
      {.name = "classic",
       .description = "the best-known picture: rods, theta by theta2, in four bands of colour",
       .entries = {{"model", "rods"},
                   {"x", "theta"},
                   {"y", "theta2"},
                   {"flip", "either"},
                   {"t-max", classic_t_max},
                   {"palette", "classic"}}},
      {.name = "upside-down",
       .description = "where a shaken pivot holds the pendulum upside down",
       .entries = {{"flip", "fall"},
                   {"theta", "pi-0.01"},
                   {"x", "drive-frequency"},
                   {"x-range", "20:120"},
                   {"y", "drive-y"},
                   {"y-range", "0:0.2"},
                   {"t-max", "10"},
                   {"size", "512"},
                   {"color-range",
                    [](const Recipe& recipe) { return for_flips(recipe, "0.1:10"); }},
                   {"annotate", "true"}}},
      {.name = "resonance",
       .description = "where a shaken pivot pumps a tiny swing up to a flip",
       .entries = {{"theta", "0.01"},
                   {"x", "drive-frequency"},
                   {"x-range", "2:14"},
                   {"y", "drive-y"},
                   {"y-range", "0:0.6"},
                   {"size", "512"},
                   {"color-range", [](const Recipe& recipe) { return for_flips(recipe, "1:30"); }},
                   {"annotate", "true"}}},
      {.name = "rates",
       .description = "a plane of start rates: a hanging pendulum, struck",
       .entries = {{"x", "alpha"},
                   {"x-range", "-12:12"},
                   {"y", "beta"},
                   {"y-range", "-24:24"},
                   {"t-max", "20"},
                   {"color-range",
                    [](const Recipe& recipe) { return for_flips(recipe, "0.1:20"); }},
                   {"annotate", "true"}}},
      {.name = "proportions",
       .description = "the lower arm's length by its mass, on log scales",
       .entries = {{"theta", "2"},
                   {"x", "l2"},
                   {"x-range", "0.2:5"},
                   {"x-scale", "log"},
                   {"y", "m2"},
                   {"y-range", "0.1:10"},
                   {"y-scale", "log"},
                   {"t-max", "20"},
                   {"size", "512"},
                   {"color-range",
                    [](const Recipe& recipe) { return for_flips(recipe, "0.7:20"); }},
                   {"annotate", "true"}}},
      {.name = "friction",
       .description = "rods with stiff joints, which flip soon or not at all",
       .entries = {{"model", "rods"}, {"damping", "0.05"}, {"t-max", "10"}, {"annotate", "true"}}},
      {.name = "slack",
       .description = "the least tension: where strings could stand in for the arms",
       .entries = {{"map", "tension"}, {"t-max", "3"}, {"annotate", "true"}}},
  };
  std::ranges::move(places(), std::back_inserter(all));
  return all;
}

}  // namespace chaosmap::double_pendulum
