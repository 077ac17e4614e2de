#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "features/uncertainty/census.h"
#include "features/uncertainty/fit.h"
#include "graphics/chart/chart.h"
#include "plan/map_plan.h"

namespace chaosmap::uncertainty {

/// Nothing in it depends on the machine.
struct Report {
  MapPlan plan;
  Sampling sampling;
  Census census;
  Fit fit;
  std::vector<std::string> warnings;  ///< The fit's, and any about the integration.
  std::int64_t forbidden =
      0;  ///< The starts that could not have the energy. No row has their pairs.
};

/// As in "0.127 ± 0.004", to as many places as the error justifies.
std::string estimate_text(double value, double error);

std::string table_of(const Report& report);
std::string json_of(const Report& report);
chart::Figure figure_of(const Report& report);

}  // namespace chaosmap::uncertainty
