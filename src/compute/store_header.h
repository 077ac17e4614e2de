// What a store says of the map in it, and whether that is the map that a plan makes.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "backend.h"
#include "plan/map_plan.h"
#include "store/store.h"

namespace chaosmap {

/// The names, units and coordinates that other programs see.
StoreLabels labels_of(const MapPlan& plan);

/// A digest of the bits that this build gives a few of the plan's starts, on each of its rungs.
/// Builds that agree on it may share a map.
std::string arithmetic_of(const MapPlan& plan, Backend& backend);

/// What one setting came to in a store and in a plan. It is empty where it has no effect.
struct Difference {
  std::string_view setting;
  std::string there, here;

  std::string phrase() const;
};

/// Those that change the plan's values, or which of them are confirmed.
std::vector<Difference> differences(const Recipe& stored, const MapPlan& plan);

/// Creates the plan's store, or opens it to go on. Throws BadInput, and changes nothing, if it
/// holds other values than the plan's; the picture's settings do not count.
Store store_for(const MapPlan& plan, const std::filesystem::path& path);

/// Throws BadInput unless the store's arrays have the plan's size and types.
void check_shape(const MapPlan& plan, const StoreHeader& stored, const std::filesystem::path& path);

}  // namespace chaosmap
