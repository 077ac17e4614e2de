// The Poincaré section of the clicked start, for a view whose plane is such a section.
#pragma once

#include <optional>
#include <string>

#include "frontends/explorer/exchange.h"
#include "plan/map_plan.h"

namespace chaosmap::explorer {

/// What `section --at` calls the view's plane, if orbits cross it.
std::optional<std::string> surface_of(const MapPlan& plan);

/// For a view of an energy surface on other axes, the fields of /api/view that turn it to such a
/// plane. Otherwise there are none.
Fields turn_to_section(const MapPlan& plan);

/// As JSON. Throws BadInput or Interrupted.
std::string crossings_of(const MapPlan& plan, const std::string& start, Backend& backend,
                         Progress& progress);

}  // namespace chaosmap::explorer
