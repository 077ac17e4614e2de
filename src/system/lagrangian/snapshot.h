// A snapshot reads a moving state at any time within its coming step, and leaves it as it was.
#pragma once

#include <cstdint>
#include <vector>

#include "system/lagrangian/measure.h"
#include "tape/compiled_trial.h"

namespace chaosmap::lagrangian {

/// Which numbers of (q, q̇) a snapshot has.
struct Shown {
  std::vector<std::int32_t> channels;
  /// Only for coordinates. A rough snapshot takes no step of its own, but goes forwards or back
  /// from the nearest, and its angles have six digits. That is several times quicker.
  bool roughly = false;

  /// The lane is that of a `state` map. Each number is one word.
  std::vector<Real> of(const Motion& motion, const LaneState& lane) const;
  /// The same so many seconds later, by Taylor's series to the second order.
  std::vector<Real> after(const Real& seconds, const Motion& motion, const Evaluator& blank,
                          const LaneState& lane) const;
};

/// Something for each kind of snapshot.
template <class Item>
struct SnapshotPair {
  Item on_step, within_step;

  const Item& at(double share) const { return share != 0 ? within_step : on_step; }
};

/// The trial of a `state` map, with more programs in the word of its `step`. They have that one's
/// inputs and parameters, and give the shown numbers. Those that are `checked` then give the worst
/// of the Errors before the coming step, so that no more of that step is needed than is shown.
struct SnapshotPrograms {
  tape::CompiledTrial trial;
  SnapshotPair<tape::Program> checked, unchecked;
  /// The words of the parameters that `release` leaves at zero: first room for the start's energy
  /// and its scale, with which the baseline begins, and then for the share of the coming step.
  std::int32_t energy_word = 0, share_word = 0;
};

SnapshotPrograms record_snapshots(const Motion& motion, const Experiment& experiment,
                                  const Shown& shown);

}  // namespace chaosmap::lagrangian
