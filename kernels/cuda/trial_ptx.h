// The kernels of kernels.cuh for a compiled trial, as PTX.
#pragma once

#include <cstdint>
#include <string>

#include "tape/compiled_trial.h"

namespace chaosmap::ptx {

/// The kernels keep a row for each start in each of three arrays. These are the rows' sizes in
/// bytes.
struct RowSizes {
  explicit RowSizes(const tape::CompiledTrial& trial);

  std::int64_t parked;    ///< The state and then the parameters, in the word of `step`.
  std::int64_t baseline;  ///< In f64.
  /// In f64: first the inputs of `release`, and in the end the outputs of `judge`.
  std::int64_t exchange;
};

/// A module with these kernels, for a GPU of this major compute capability:
///
///     release(exchange, parked, baselines, phases, int whole_steps, int first, int count)
///     advance(parked, steps, phases, queue, taken, warp_steps,
///             int whole_steps, int queue_length, int round_steps, int rounds)
///     judge(exchange, parked, baselines, phases, steps,
///           double last_step, int whole_steps, int first, int count)
///
/// Parameters with no type are pointers. `taken` and `warp_steps` are the fields of `Counters`.
std::string module_of(const tape::CompiledTrial& trial, int major);

}  // namespace chaosmap::ptx
