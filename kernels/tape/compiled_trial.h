// A trial (integrate/trial-inl.h) as four programs, for a system that is compiled at run time.
#pragma once

#include <cstdint>
#include <vector>

#include "tape/program.h"

namespace chaosmap::tape {

/// `step` and `settle` are in the experiment's word, and the other two always in f64. Between them
/// a back end converts each word, rounding to nearest.
///
/// A lane's *state* changes with each step, its *parameters* never do, and its *baseline* is what
/// was measured at the start, which stays in f64.
struct CompiledTrial {
  /// Those of a start's quantities that `release` reads.
  std::vector<std::int32_t> quantities;

  /// Inputs: the high and then the low word of each of those in turn. Outputs: the state, the
  /// parameters, the baseline, and the number of a Status: `not_computed` unless it needs no step.
  Program release;
  /// Inputs: the state. Outputs: the state a whole step later, and a word that is above zero unless
  /// the trial stops in this step. So a NaN there stops it.
  Program step;
  /// Inputs: the state from before the last step, and that step's length as a share of a whole one,
  /// which is 1 unless the whole steps are used up. Outputs: the ending.
  Program settle;
  /// Inputs: the ending, and the number of steps before the last. Parameters: the baseline.
  /// Outputs: the value, the number of its Status, 1 if it drifted or else 0, and the values of any
  /// further channels. The back end rounds values to the word of `step`, and stores a failed
  /// trial's as NAN.
  Program judge;

  std::int32_t state_words() const { return step.inputs; }
  std::int32_t parameter_words() const { return step.parameters; }  ///< `settle` has as many.
  std::int32_t baseline_words() const { return judge.parameters; }
};

}  // namespace chaosmap::tape
