// Any set of starts, given as arrays.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/geometry.h"
#include "plan/plan.h"

namespace chaosmap {

/// A setting that has a value for each start: any that could be an axis, in any spelling. A
/// start that has a NaN in any array is a gap, which is not computed and affects no other.
struct SettingValues {
  std::string name;
  std::span<const double> values;
  /// How many values the caller gave, before broadcasting repeated them. Any that belong only to
  /// skipped starts do not count.
  std::size_t own_count = values.size();
  bool has_angle_unit = false;  ///< If so, large angles earn no warning about degrees.
};

struct Ensemble {
  /// An array that has been checked, and is without the gaps.
  struct Column : SettingValues {
    const Setting* setting;
    Range extent;
    std::shared_ptr<const std::vector<double>> copy;  ///< It owns the values if there were gaps.
  };

  std::vector<Column> columns;
  std::int64_t size;  ///< Without the gaps.
  Start fixed;
  std::vector<bool> is_gap;  ///< For each place in the arrays that were given.

  Start start(std::int64_t index) const;
  /// Spells out so many starts, from `first` on.
  StartTable table(std::int64_t first, std::int64_t count) const;
};

struct EnsemblePlan : Plan {
  Ensemble ensemble;
};

/// The arrays must be equally long, and outlive the plan; with none there is one start. They count
/// among the overrides. The recipe's view and picture are ignored. Throws BadInput.
EnsemblePlan plan_ensemble(const Recipe& base, const Recipe& overrides,
                           std::span<const SettingValues> arrays);

/// Why the plan's precision cannot tell the starts apart, if it cannot.
Warning spread_shortfall(const Plan& plan, const Ensemble& ensemble);

}  // namespace chaosmap
