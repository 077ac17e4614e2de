#pragma once

#include <cmath>
#include <cstdint>

#include "integrate/status.h"
#include "numbers/target.h"

namespace chaosmap {

/// Past the first of these errors a trial counts as drifted, and past the second as failed.
constexpr double drift_threshold = 1e-3;
constexpr double failure_threshold = 0.1;

/// How far an integration has strayed, in relative terms.
struct Errors {
  double energy = 0;  ///< In the start's own energy, not its twin's.
  double worst = 0;   ///< In any invariant, a twin's too. It is infinite for a broken state.

  CHAOSMAP_INLINE void include(double error) {
    if (!(error <= worst)) worst = error > worst ? error : INFINITY;
  }
  CHAOSMAP_INLINE bool failed() const { return worst > failure_threshold; }
};

/// The result of one trial.
struct Outcome {
  double value;  ///< Exactly representable in the experiment's precision.
  Status status;
  bool drifted = false;  ///< Its errors passed drift_threshold.
  std::int32_t steps = 0;
  double time = 0;  ///< When the event happened, if the value is its label.

  /// With no measurement, every channel has the same infinity or NaN.
  CHAOSMAP_INLINE double in_channel(std::int32_t channel) const {
    return channel > 0 && status == Status::value ? time : value;
  }

  /// Of a start that is `never` or `forbidden`, and so takes no step.
  static CHAOSMAP_INLINE Outcome at_release(Status status) {
    return {.value = status == Status::never ? INFINITY : NAN, .status = status};
  }
};

/// The totals over many trials.
struct Tally {
  std::int64_t measured = 0, not_yet = 0, never = 0, failed = 0, forbidden = 0;
  std::int64_t drifted = 0;
  std::int64_t steps = 0;  ///< Steps that the trials needed.
  std::int64_t lane_steps =
      0;                      ///< Steps that SIMD lanes or GPU threads were held for, idle or not.
  double kernel_seconds = 0;  ///< Without allocating or copying.

  static CHAOSMAP_INLINE Tally of(const Outcome& outcome) {
    return {.measured = outcome.status == Status::value ? 1 : 0,
            .not_yet = outcome.status == Status::not_yet ? 1 : 0,
            .never = outcome.status == Status::never ? 1 : 0,
            .failed = outcome.status == Status::failed ? 1 : 0,
            .forbidden = outcome.status == Status::forbidden ? 1 : 0,
            .drifted = outcome.drifted ? 1 : 0,
            .steps = outcome.steps};
  }

  CHAOSMAP_INLINE Tally operator+(const Tally& other) const {
    return {measured + other.measured,
            not_yet + other.not_yet,
            never + other.never,
            failed + other.failed,
            forbidden + other.forbidden,
            drifted + other.drifted,
            steps + other.steps,
            lane_steps + other.lane_steps,
            kernel_seconds + other.kernel_seconds};
  }

  CHAOSMAP_INLINE Tally& operator+=(const Tally& other) { return *this = *this + other; }

  double lanes_full() const { return static_cast<double>(steps) / static_cast<double>(lane_steps); }
  std::int64_t starts() const { return measured + not_yet + never + failed + forbidden; }
};

}  // namespace chaosmap
