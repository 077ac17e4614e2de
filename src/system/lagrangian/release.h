// From a start's quantities to its coordinates and rates.
#pragma once

#include <cstdint>
#include <vector>

#include "system/lagrangian/motion.h"
#include "system/start.h"

namespace chaosmap::lagrangian {

/// How far, as a share of its terms, a start may be off a constraint or its rate.
inline constexpr double constraint_tolerance = 1e-9;

/// The quantities that a Release reads, in order.
std::vector<std::int32_t> quantities_read(const Equations& equations);
/// Its inputs for this start: two words for each of those.
std::vector<double> release_inputs(const Equations& equations, const Start& start);

struct Release {
  /// Records in the function, and takes its next inputs.
  Release(const Equations& equations, tape::Function& function);

  /// A start that is off a constraint gets a NaN, and so fails.
  State state(const Motion& motion) const;
  /// For each constraint, how far off it the start is, and then how far off its rate.
  std::vector<Real> violations(const Equations& equations) const;

  /// Whether no start there has the energy that was asked for. Its rates are then NaN.
  tape::Condition is_forbidden(const Equations& equations) const;

  Evaluator blank;  ///< It has the parameters.
  std::vector<Number> coordinates, rates;

 private:
  /// `stated` has a rate or a momentum for each coordinate. The result has only rates.
  std::vector<Number> rates_for(const Equations& equations, std::vector<Number> stated) const;
  void take_up_energy(const Equations& equations, std::vector<Number> stated, std::int32_t solved,
                      const Real& energy);
};

/// The least energy with which one of these angles can pass over the top, or minus infinity where
/// that is not known. The evaluator is at the start.
Real flip_barrier(const Equations& equations, Evaluator& evaluate,
                  const std::vector<std::int32_t>& angles);
bool has_flip_barrier(const Equations& equations);

}  // namespace chaosmap::lagrangian
