// What a study of the chaotic fraction found, and the ways to show it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "features/fraction/options.h"
#include "graphics/chart/chart.h"
#include "plan/plan.h"

namespace chaosmap::fraction {

/// A start is chaotic once its SALI is below the first, and regular if that ends above the second.
constexpr double chaotic_sali = 1e-8, regular_sali = 1e-4;

struct Row {
  double energy = 0;
  double dt = 0;
  std::int64_t chaotic = 0, undecided = 0, regular = 0, failed = 0;

  /// The chaotic share of the starts that did not fail, and its standard error. If all failed, both
  /// are NaN.
  double share() const;
  double standard_error() const;

  bool operator==(const Row&) const = default;
};

struct Report {
  Plan plan;  ///< Of the highest energy. The others differ only in their steps.
  Sampling sampling;
  std::vector<Row> rows;
  std::vector<std::string> warnings;  ///< Of the run. The plan has its own.
};

std::string table_of(const Report& report);
std::string json_of(const Report& report);
chart::Figure figure_of(const Report& report);

}  // namespace chaosmap::fraction
