// What `--dt auto` becomes. A map's step depends on parameters and start rates, never on angles, so
// zooming into those does not change it. Steps have two digits, which keeps them alike on every
// machine.
#pragma once

#include <span>

#include "integrate/experiment.h"
#include "integrate/starts.h"

namespace chaosmap {

/// How quickly the motion can change, in 1/s: for one start on the experiment's own lagrangian, or
/// for the quickest of several setups.
struct Agility {
  /// Whether it holds for any start angles, or only for a setup's own.
  enum class Angles { any, own };

  Agility() = default;
  Agility(const Experiment& experiment, const PhasePoint& start);
  Agility(const Experiment& experiment, std::span<const Setup> setups, Angles angles = Angles::any);

  double rate = 0;
};

/// About as accurate for this experiment as RK4 at 0.01 s is for the default map. For a map with no
/// early exit, that is the enduring step.
double automatic_step(const Experiment& experiment, Agility agility);

/// A step that keeps the energy of even those pendulums that run all the way to t-max.
double enduring_step(const Experiment& experiment, Agility agility);

/// A step to suggest when the experiment's own has let the energy drift.
double safer_step(const Experiment& experiment, Agility agility);

inline double automatic_step(const Experiment& experiment, const PhasePoint& start) {
  return automatic_step(experiment, Agility(experiment, start));
}
inline double enduring_step(const Experiment& experiment, const PhasePoint& start) {
  return enduring_step(experiment, Agility(experiment, start));
}
inline double safer_step(const Experiment& experiment, const PhasePoint& start) {
  return safer_step(experiment, Agility(experiment, start));
}

}  // namespace chaosmap
