// Any set of pendulums, where a plan has a grid of them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "frontends/request.h"
#include "integrate/experiment.h"
#include "integrate/starts.h"
#include "plan/ladder.h"
#include "plan/pilot.h"

namespace chaosmap {

/// A setting that has a value for each pendulum: any that could be an axis, in any spelling.
struct SettingValues {
  std::string name;
  std::span<const double> values;
  /// How many there were before broadcasting repeated them.
  std::size_t own_count = values.size();
  bool has_angle_unit = false;  ///< If so, large angles earn no warning about degrees.
};

/// Pendulums that have been checked and resolved as a whole, as a map's are.
class Ensemble {
 public:
  /// The arrays must be equally long, and outlive it; with none there is one pendulum. They count
  /// among the request's overrides. Its view and picture are ignored. Throws BadInput.
  Ensemble(const Request& request, std::span<const SettingValues> arrays);

  std::int64_t size() const { return size_; }
  const Experiment& experiment() const { return experiment_; }
  const Ladder& ladder() const { return ladder_; }
  Agility agility() const { return agility_; }
  const std::vector<std::string>& warnings() const { return warnings_; }
  /// What is most to blame, if the work is long.
  const std::string& chief_cost() const { return chief_cost_; }

  /// Whether the specialised kernels run it, from `start`; else the general, from `setup`.
  bool is_plain() const;
  PhasePoint start(std::int64_t index) const;
  Setup setup(std::int64_t index) const;

  /// The values of one quantity.
  struct Column {
    const Setting* setting;
    Quantity quantity;
    std::span<const double> values;
    Range extent;
    std::size_t own_count;
    bool has_angle_unit;
  };

 private:
  Agility quickest(const Experiment& experiment) const;
  Population population(double floor) const;

  std::vector<Column> columns_;
  std::int64_t size_ = 1;
  Setup fixed_;
  /// Its start values again. A plain map reads its own as doubles, which round differently.
  std::array<double, 4> fixed_start_{};
  std::vector<Setup> corners_;  ///< Of the box that holds them all, apart from the angles.
  Experiment experiment_;
  Agility agility_;
  Ladder ladder_;
  std::string chief_cost_;
  std::vector<std::string> warnings_;
};

}  // namespace chaosmap
