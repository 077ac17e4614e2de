// The indicators of chaos, which all follow tangents.
//
// A tangent is measured in all the parts of a state. That of a unit vector is as long as the change
// in its angle, so this is the length in the coordinates and the rates.

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numbers>
#include <vector>

#include "system/lagrangian/measure.h"

namespace chaosmap::lagrangian {
namespace {

/// A tangent is scaled by this, or by its reciprocal, whenever its length passes it.
constexpr double tangent_range = 0x1p30;

Real dot_of_tangents(const State& a, const State& b) {
  Real sum(0);
  for (std::size_t i = 0; i < a.parts.size(); ++i)
    sum = fma(a.parts[i].delta, b.parts[i].delta, sum);
  return sum;
}

void scale_tangent(State& state, const Real& factor) {
  for (Number& part : state.parts) part.delta = part.delta * factor;
}

/// Chooses among three numbers by whether a tangent has left its range.
struct RangeTest {
  explicit RangeTest(const Real& squared_size)
      : is_large(Real(tangent_range * tangent_range) < squared_size),
        is_small(squared_size < Real(1 / tangent_range / tangent_range)) {}

  Real choose(double if_large, double if_small, double otherwise) const {
    return select(is_large, Real(if_large), select(is_small, Real(if_small), Real(otherwise)));
  }
  /// What brings it back. A power of two scales it without rounding.
  Real factor() const { return choose(1 / tangent_range, tangent_range, 1); }

  tape::Condition is_large, is_small;
};

class Indicator : public Measure {
 public:
  Indicator(const Motion& motion, const Experiment& experiment)
      : motion_(motion), schedule_(experiment) {}

  int tangents() const override { return 1; }

 protected:
  /// The start, with a unit tangent whose components are equal.
  State with_first_tangent(const Release& start) const {
    return normalized(unless_lost(with_tangent(start, 1, 1), with_tangent(start, -1.1, 1)));
  }

  /// The start, with the part of a tangent that keeps to the constraints. Each coordinate's
  /// component is `growth` times the one before, and each rate's is `of_rates` times its
  /// coordinate's.
  State with_tangent(Release start, double growth, double of_rates) const {
    double part = 1;
    for (std::int32_t i = 0; i < motion_.count(); ++i, part *= growth) {
      start.coordinates[i].delta = Real(part);
      start.rates[i].delta = Real(part * of_rates);
    }
    return motion_.projected(start.blank, start.state(motion_));
  }

  /// The constraints may leave nothing of the usual tangent.
  State unless_lost(State usual, const State& other) const {
    if (motion_.equations().constraints.empty()) return usual;
    const tape::Condition is_lost = squared_length(motion_.tangent(usual)) < Real(1e-12);
    for (std::size_t i = 0; i < usual.parts.size(); ++i) {
      usual.parts[i].delta = select(is_lost, other.parts[i].delta, usual.parts[i].delta);
    }
    return usual;
  }

  State normalized(State state) const {
    scale_tangent(state, reciprocal(square_root(squared_length(motion_.tangent(state)))));
    return state;
  }

  const Motion& motion_;
  Schedule schedule_;
};

class Lyapunov final : public Indicator {
 public:
  Lyapunov(const Motion& motion, const Experiment& experiment)
      : Indicator(motion, experiment), transient_(experiment.transient) {}

  int sums() const override { return transient_ > 0 ? 3 : 1; }

  void begin(const Release& start, LaneState& lane) const override {
    lane.own = with_first_tangent(start);
    lane.sums = {Real(0), Real(std::round(transient_ / schedule_.dt)), Real(1)};
    lane.sums.resize(sums());
  }

  void follow(const Step& step, LaneState& after) const override {
    std::vector<Real>& sums = after.sums;
    if (transient_ > 0) {
      // Until the transient is over, each step restarts the growth from the tangent's size then.
      const tape::Condition is_early = Real(-0.5) < sums[steps_to_wait];
      sums[rescalings] = select(is_early, Real(0), sums[rescalings]);
      sums[first_size] =
          select(is_early, dot_of_tangents(step.before.own, step.before.own), sums[first_size]);
      sums[steps_to_wait] = sums[steps_to_wait] - Real(1);
    }
    const RangeTest range(dot_of_tangents(after.own, after.own));
    scale_tangent(after.own, range.factor());
    sums[rescalings] = sums[rescalings] + range.choose(1, -1, 0);
  }

  std::vector<Real> values(const Evaluator& /*blank*/, const LaneState& lane) const override {
    Real size = squared_length(motion_.tangent(lane.own));
    if (transient_ > 0) size = size / lane.sums[first_size];
    const Real growth =
        fma(lane.sums[rescalings], logarithm(Real(tangent_range)), logarithm(size) * Real(0.5));
    return {growth / Real(schedule_.t_max - transient_)};
  }

 private:
  /// The first is how often the tangent has been scaled down, less how often up.
  enum Sum : std::size_t { rescalings, steps_to_wait, first_size };

  double transient_;
};

/// The smaller alignment index of Skokos (2001). The second tangent is kept as `sums[0]` times the
/// first, and a remainder at right angles to that. So no digit of their angle is lost, however
/// small it gets.
class Sali final : public Indicator {
 public:
  Sali(const Motion& motion, const Experiment& experiment)
      : Indicator(motion, experiment), least_(experiment.least_sali) {}

  int tangents() const override { return 2; }
  int sums() const override { return 1; }

  void begin(const Release& start, LaneState& lane) const override {
    lane.own = with_first_tangent(start);
    // The signs go on alternating from the last coordinate to the first rate.
    const State usual = with_tangent(start, -1, motion_.count() % 2 == 0 ? 1 : -1);
    lane.second = unless_lost(usual, with_tangent(start, 1.3, -0.7));
    lane.sums = {share_of_first(lane)};
    take_away(lane.sums[0], Real(1), lane);
    lane.second = unless_lost(lane.second, with_tangent(start, 1.3, -0.7));
  }

  /// A step is linear in the tangents, so what is measured before it may be applied after it. The
  /// processor can then do both at once.
  void follow(const Step& step, LaneState& after) const override {
    const Real share = share_of_first(step.before);
    const RangeTest first(dot_of_tangents(step.before.own, step.before.own));
    const RangeTest second(dot_of_tangents(step.before.second, step.before.second));
    take_away(share, second.factor(), after);
    scale_tangent(after.own, first.factor());
    after.sums[0] = (after.sums[0] + share) * second.factor() *
                    first.choose(tangent_range, 1 / tangent_range, 1);
  }

  /// The index is below the remainder's length over that of the part along the first tangent. The
  /// half keeps it below `least_` through the step that is still to come.
  Real clearance(const LaneState& lane) const override {
    const Real least = lane.sums[0] * Real(0.5 * least_);
    return fnma(least * least, dot_of_tangents(lane.own, lane.own),
                dot_of_tangents(lane.second, lane.second));
  }

  /// For the angle a between them, the index is sin a / cos(a/2).
  std::vector<Real> values(const Evaluator& /*blank*/, const LaneState& last) const override {
    LaneState lane = last;
    const Real share = share_of_first(lane);
    take_away(share, Real(1), lane);
    const Real along =
        physics::square(lane.sums[0] + share) * squared_length(motion_.tangent(lane.own));
    const Real across = squared_length(motion_.tangent(lane.second));
    const Real cos = select(Real(0) < along, square_root(along / (along + across)), Real(0));
    const Real squared = Real(2) * across / ((along + across) * (Real(1) + cos));
    const Real value = logarithm(squared) * Real(std::numbers::log10e / 2);
    const Real least(std::round(logarithm(Real(least_)).hi().constant() * std::numbers::log10e));
    return {greater(least, value)};
  }

 private:
  /// How many times the first tangent the remainder has come to hold.
  static Real share_of_first(const LaneState& lane) {
    return physics::quotient(dot_of_tangents(lane.own, lane.second),
                             dot_of_tangents(lane.own, lane.own));
  }

  /// Takes that share of the first tangent from the remainder, and scales what is left.
  static void take_away(const Real& share, const Real& factor, LaneState& lane) {
    for (std::size_t i = 0; i < lane.own.parts.size(); ++i) {
      Real& part = lane.second.parts[i].delta;
      part = fnma(share * factor, lane.own.parts[i].delta, factor * part);
    }
  }

  double least_;
};

/// The mean exponential growth factor of nearby orbits (Cincotta and Simó, 2000). With time counted
/// in steps, and L the logarithm of the tangent's length, it is by parts the mean of 2 g, where
///
///     g(t) = L(t) - J(t) / t        J(t) = ∫ L(s) ds
///
/// The rate L' has spikes that are narrower than a step, so it is L that is summed, by the
/// trapezoid rule. The Euler-Maclaurin formula would correct J by L'/12. Here L/t stands for L',
/// and what that changes in the integral of g is made up at the end, since (L' - L/t) / t is the
/// rate of L/t.
class Megno final : public Indicator {
 public:
  using Indicator::Indicator;

  int sums() const override { return 4; }

  void begin(const Release& start, LaneState& lane) const override {
    lane.own = with_first_tangent(start);
    const Real rate = growth_rate(lane.own, start.blank);
    // These are the corrections at t = 0, with that for the first g, which comes out as -rate/12.
    lane.sums = {Real(0), Real(0), rate / Real(12), rate / Real(24)};
  }

  void follow(const Step& step, LaneState& after) const override {
    const std::vector<Real> sums = after.sums;
    const Real twelfth(1.0 / 12);
    const Real& t = sums[steps];
    const Real per_time = reciprocal(greater(t, Real(1)));
    const Real L = log_length(step.before.own, sums[rescaled]);
    const Real J = fma(fnma(twelfth, per_time, Real(0.5)), L, sums[inner]);
    const Real g = fnma(J, per_time, L);
    if (step.last_length == nullptr) {
      const RangeTest range(dot_of_tangents(step.before.own, step.before.own));
      scale_tangent(after.own, range.factor());
      after.sums = {t + Real(1), sums[rescaled] + range.choose(1, -1, 0), sums[inner] + L,
                    sums[outer] + g};
      return;
    }

    // The last step begins from the true J and g, and from the integral of g so far.
    const tape::Condition has_moved = Real(0) < t;
    const Real rate = growth_rate(step.before.own, step.blank);
    const Real true_J = select(has_moved, fnma(twelfth, fnma(L, per_time, rate), J), Real(0));
    const Real true_g = fnma(true_J, per_time, L);
    const Real slope = select(has_moved, fnma(true_g, per_time, rate), rate * Real(0.5));
    const Real trapezoids = fma(Real(0.5), g, sums[outer]);
    const Real so_far =
        select(has_moved, fma(twelfth, fma(L, per_time, -slope), trapezoids), Real(0));

    const Real& length = *step.last_length;
    // The integral over this step of what has these values and slopes at its ends.
    const auto over_step = [&](const Real& both_values, const Real& rise_in_slope) {
      return length * fnma(twelfth * length, rise_in_slope, Real(0.5) * both_values);
    };
    const Real end = t + length;
    const Real end_L = log_length(after.own, sums[rescaled]);
    const Real end_rate = growth_rate(after.own, step.blank);
    const Real end_g = end_L - (true_J + over_step(L + end_L, end_rate - rate)) / end;
    after.sums[outer] =
        Real(2) * (so_far + over_step(true_g + end_g, end_rate - end_g / end - slope)) / end;
  }

  std::vector<Real> values(const Evaluator& /*blank*/, const LaneState& lane) const override {
    return {lane.sums[outer]};
  }

 private:
  /// The last step leaves the mean in `outer`.
  enum Sum : std::size_t { steps, rescaled, inner, outer };

  static Real log_length(const State& state, const Real& rescalings) {
    return fma(rescalings, logarithm(Real(tangent_range)),
               Real(0.5) * rough_logarithm(dot_of_tangents(state, state)));
  }

  Real growth_rate(const State& state, const Evaluator& blank) const {
    const State slope = motion_.change(blank, state);
    return physics::quotient(dot_of_tangents(state, slope) * Real(schedule_.dt),
                             dot_of_tangents(state, state));
  }
};

}  // namespace

Real squared_length(const std::vector<Real>& parts) {
  Real sum(0);
  for (const Real& part : parts) sum = physics::square_plus(part, sum);
  return sum;
}

std::unique_ptr<Measure> indicator_of(const Motion& motion, const Experiment& experiment) {
  if (experiment.map == MapKind::lyapunov) return std::make_unique<Lyapunov>(motion, experiment);
  if (experiment.map == MapKind::sali) return std::make_unique<Sali>(motion, experiment);
  if (experiment.map == MapKind::megno) return std::make_unique<Megno>(motion, experiment);
  return nullptr;
}

}  // namespace chaosmap::lagrangian
