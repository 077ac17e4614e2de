// What may end a trial before t-max.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "system/lagrangian/motion.h"

namespace chaosmap::lagrangian {

/// All that changes in one lane. A trial has only the parts that it needs.
struct LaneState {
  State own, twin;
  State second;            ///< `own` again, with a second tangent.
  Real steps;              ///< So far. The time is worked out from it, so that no rounding adds up.
  Real peak_kinetic;       ///< The greatest kinetic energy so far.
  Real period_steps;       ///< Since a period of the drive last began.
  Real last_margin;        ///< That of sampled events, when they were last looked for.
  std::vector<Real> sums;  ///< Those that the map's Measure keeps.
};

/// Several things that can happen, of which the first ends the trial.
class Events {
 public:
  struct Step {
    const Evaluator& blank;
    const LaneState& before;
    const LaneState& after;
  };

  virtual ~Events() = default;

  /// Above zero, unless one happens in the step.
  virtual Real clearance(const Step& step) const = 0;
  /// For each, within that step: smooth, and below zero once it has happened.
  virtual std::vector<Real> margins(const Step& step, const LaneState& now) const = 0;
  /// Whether it is looked for only at the ends of steps, or of a drive's periods. Its margin is
  /// then a squared distance, in radii, less 1.
  virtual bool is_sampled() const { return false; }
  virtual Real label(const Step& /*step*/, std::size_t which) const {
    return Real(static_cast<double>(which + 1));
  }
};

/// The angles that count for a flip.
std::vector<std::int32_t> flipping_angles(const Equations& equations);
/// Whether the map waits for a flip.
bool has_flips(const Equations& equations, MapKind map);
/// Whether the map waits for the system's own events, rather than for a flip or for nothing.
bool has_own_events(const Equations& equations, MapKind map);

/// Null for a map that is read at t-max.
std::unique_ptr<Events> events_of(const Motion& motion, const Experiment& experiment);

/// In the rates, the sine and cosine of each angle, and the other coordinates.
Real squared_distance(const Motion& motion, const LaneState& lane);

Real least_of(const std::vector<Real>& values);

}  // namespace chaosmap::lagrangian
