#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "systems/double_pendulum/config.h"

namespace chaosmap::test {

/// The experiment, with starts that give its kernels nothing but angles and rates in doubles.
inline PendulumExperiment on_phase_points(PendulumExperiment experiment) {
  experiment.suits_plain_kernels = experiment.absolute_angle = true;
  experiment.rates.lower = RateKind::omega2;
  return experiment;
}

/// Starts for such an experiment. Their parameters are the defaults.
class PhasePoints {
 public:
  explicit PhasePoints(const std::vector<PhasePoint>& points) {
    for (const PhasePoint& p : points)
      rows_.insert(rows_.end(), {{p.theta}, {p.theta2}, {p.w1}, {p.w2}});
  }

  Starts starts() const {
    return {fixed, Starts::Table{quantities, rows_.data()}, std::ssize(rows_) / 4};
  }

 private:
  static constexpr std::array<std::int32_t, 4> quantities{0, 1, 2, 3};
  static constexpr std::array<Wide, PendulumQuantity::count> fixed{
      {{}, {}, {}, {}, {1}, {1}, {1}, {1}, {9.81}}};
  std::vector<Wide> rows_;
};

}  // namespace chaosmap::test
