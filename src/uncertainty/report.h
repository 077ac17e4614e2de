#pragma once

#include <string>
#include <vector>

#include "chart/chart.h"
#include "engine/plan.h"
#include "uncertainty/census.h"
#include "uncertainty/fit.h"

namespace chaosmap::uncertainty {

/// Nothing in it depends on the machine.
struct Report {
  Plan plan;
  Sampling sampling;
  Census census;
  Fit fit;
  std::vector<std::string> warnings;  ///< The fit's, and any about the integration.
};

/// As in "0.127 ± 0.004", to as many places as the error earns.
std::string estimate_text(double value, double error);

std::string table_of(const Report& report);
std::string json_of(const Report& report);
chart::Figure figure_of(const Report& report);

}  // namespace chaosmap::uncertainty
