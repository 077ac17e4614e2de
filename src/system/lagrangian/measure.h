// What a map keeps beside the state, and reads at t-max.
#pragma once

#include <memory>
#include <vector>

#include "system/lagrangian/events.h"
#include "system/lagrangian/release.h"

namespace chaosmap::lagrangian {

class Measure {
 public:
  struct Step {
    const Evaluator& blank;
    const LaneState& before;
    /// The last step's share of a whole one. It is null for the whole steps before that.
    const Real* last_length;
  };

  virtual ~Measure() = default;

  virtual int tangents() const { return 0; }
  /// How many `sums` a lane has.
  virtual int sums() const { return 0; }

  /// Gives the lane its tangents and its sums.
  virtual void begin(const Release& start, LaneState& lane) const = 0;
  /// Brings the tangents and the sums up to date. The state has been stepped already.
  virtual void follow(const Step& step, LaneState& after) const = 0;
  /// Above zero, unless the value is known from this state on.
  virtual Real clearance(const LaneState& /*lane*/) const { return Real(1); }
  /// One for each channel.
  virtual std::vector<Real> values(const Evaluator& blank, const LaneState& lane) const = 0;
};

/// For the maps `lyapunov`, `sali` and `megno`, and null for any other.
std::unique_ptr<Measure> indicator_of(const Motion& motion, const Experiment& experiment);
/// For the maps `value` and `state`, and null for any other.
std::unique_ptr<Measure> end_state_of(const Motion& motion, const Experiment& experiment);

/// The angle with this sine and cosine that is within a radian of `near`.
Real unwrapped(const Heading& heading, Real near);

Real squared_length(const std::vector<Real>& parts);

}  // namespace chaosmap::lagrangian
