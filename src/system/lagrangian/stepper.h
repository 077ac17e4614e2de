#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "integrate/tableau-inl.h"
#include "system/lagrangian/motion.h"

namespace chaosmap::lagrangian {

/// The operations in one evaluation of the equations, with no tangent, in f64.
std::size_t operations_in_a_stage(const Motion& motion);

/// Records steps of a Runge-Kutta method.
class Stepper {
 public:
  /// The `constants` are those of the functions that it will record in. Where there are none, the
  /// equations are copied into each stage, however long they are.
  Stepper(const Motion& motion, const Experiment& experiment, int tangents, Constants* constants);

  /// The `blank` evaluator records in the `function`. `length` is a share of a whole step, or null
  /// for a whole one.
  State step(tape::Function& function, const Evaluator& blank, const State& state,
             const Real* length) const {
    return step_copies(function, blank, {state}, length).front();
  }

  /// The same for copies of a state that differ only in their tangents.
  std::vector<State> step_copies(tape::Function& function, const Evaluator& blank,
                                 const std::vector<State>& copies, const Real* length) const;

 private:
  void keep_in_range(State& state) const;

  const Motion& motion_;
  physics::Tableau<F64x2> tableau_;
  int tangents_;
  Precision precision_;
  std::optional<tape::Function> equations_;  ///< If each stage calls them.
};

}  // namespace chaosmap::lagrangian
