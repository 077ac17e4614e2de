// What the engine knows of each kind of map, apart from the observer that computes it.
#pragma once

#include <span>
#include <string_view>

#include "integrate/experiment.h"
#include "recipe/recipe.h"

namespace chaosmap {

struct MapTraits {
  MapKind kind;
  std::string_view name;
  /// What a pixel with a value has done, for a map that stops each pendulum at an event.
  std::string_view event;
  bool has_twin = false;
  std::string_view unit = "1";
};

std::span<const MapTraits> all_maps();
const MapTraits& traits_of(MapKind kind);
const MapTraits& traits_of(std::string_view name);

/// Whether the recipe's map accepts the setting, but has no use for it.
bool ignores(const Recipe& recipe, std::string_view name);

}  // namespace chaosmap
