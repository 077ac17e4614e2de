#include "system/lagrangian/leg.h"

#include <cmath>
#include <utility>

namespace chaosmap::lagrangian {
namespace {

bool is_of_angles(const Motion& motion, const Surface& surface) {
  return motion.equations().is_angle[surface.coordinates.front().atom];
}

/// Of the angle from the surface to the state.
physics::Heading<Real> heading_from(const Surface& surface, const Motion& motion,
                                    const State& state) {
  physics::Heading<Real> sum = tape::heading_of(-Real(surface.value));
  for (const auto& [angle, count] : surface.coordinates) {
    const auto [own_sin, cos] = motion.heading(state, angle);
    const Real sin = Real(count) * own_sin.value;
    sum = {fma(sum.sin, cos.value, sum.cos * sin), fnma(sum.sin, sin, sum.cos * cos.value)};
  }
  return sum;
}

Real height_above(const Surface& surface, const Motion& motion, const State& state) {
  if (is_of_angles(motion, surface)) return heading_from(surface, motion, state).sin;
  Real sum = -Real(surface.value);
  for (const auto& [coordinate, count] : surface.coordinates) {
    sum = fma(Real(count), motion.position(state, coordinate).value, sum);
  }
  return sum;
}

class Crossing final : public Events {
 public:
  Crossing(const Motion& motion, Surface surface) : motion_(motion), surface_(std::move(surface)) {}

  /// An angle's sine also rises through zero as the angle falls through the opposite direction.
  Real clearance(const Step& step) const override {
    const Real if_risen = is_of_angles(motion_, surface_)
                              ? -heading_from(surface_, motion_, step.after.own).cos
                              : Real(-1);
    const Real if_below = select(step.after.sums[Leg::height] < Real(0), Real(1), if_risen);
    return select(step.before.sums[Leg::height] < Real(0), if_below, Real(1));
  }

  std::vector<Real> margins(const Step& /*step*/, const LaneState& now) const override {
    return {-now.sums[Leg::height]};
  }

 private:
  const Motion& motion_;
  Surface surface_;
};

}  // namespace

Leg::Leg(const Motion& motion, const Experiment& experiment, std::optional<Surface> surface)
    : motion_(motion),
      dt_(experiment.dt),
      words_each_(experiment.precision == Precision::f64x2 ? 2 : 1),
      surface_(std::move(surface)) {
  for (std::int32_t i = 0; i < motion.count(); ++i) {
    if (motion.is_unit_vector(i)) angles_.push_back(i);
  }
}

std::unique_ptr<Events> Leg::crossing() const {
  return surface_ ? std::make_unique<Crossing>(motion_, *surface_) : nullptr;
}

void Leg::begin(const Release& /*start*/, LaneState& lane) const {
  lane.sums.assign(sums(), Real(0));
  if (!surface_) return;
  // A start that is on the surface but for rounding does not cross it.
  const double size = std::abs(surface_->value.hi) + (is_of_angles(motion_, *surface_) ? 1 : 0);
  const Real above = height_above(*surface_, motion_, lane.own);
  lane.sums[height] = select(absolute(above) < Real(1e-14 * size), Real(0), above);
}

LaneState Leg::resumed(tape::Function& function, const Evaluator& blank,
                       const LaneState& first) const {
  const tape::Condition has_begun = Real(0) < function.two_word_input();
  const Real t = function.two_word_input();

  // The clock is set afresh, so that a drive's phase does not slip against the time.
  const std::vector<Number> zeros(motion_.count());
  LaneState lane{.own = motion_.state_of(blank, zeros, zeros, t), .steps = t / Real(dt_)};
  for (std::int32_t i = 0; i < motion_.first_of_clock(); ++i) {
    lane.own.parts[i].value =
        select(has_begun, function.two_word_input(), first.own.parts[i].value);
  }
  for (int i = 0; i < sums(); ++i) lane.sums.push_back(function.two_word_input());
  lane.sums[height] = select(has_begun, lane.sums[height], first.sums[height]);
  return lane;
}

Real Leg::last_length(const LaneState& before) {
  return physics::lesser(before.sums[steps_left], Real(1));
}

void Leg::follow(const Step& step, LaneState& after) const {
  const Real length = step.last_length != nullptr ? *step.last_length : Real(1);
  after.sums[steps_left] = after.sums[steps_left] - length;
  if (surface_) after.sums[height] = height_above(*surface_, motion_, after.own);
  for (std::size_t sum = turned; const std::int32_t angle : angles_) {
    const Real rates =
        (motion_.rate(step.before.own, angle) + motion_.rate(after.own, angle)).value;
    after.sums[sum] = fma(length * Real(dt_ / 2), rates, after.sums[sum]);
    ++sum;
  }
}

Real Leg::clearance(const LaneState& lane) const { return lane.sums[steps_left] - Real(1); }

std::vector<Real> Leg::values(const Evaluator& /*blank*/, const LaneState& lane) const {
  std::vector<Real> words;
  const auto add = [&](const Real& number) {
    words.emplace_back(number.hi());
    if (words_each_ == 2) words.emplace_back(number.words().lo);
  };
  for (std::int32_t i = 0; i < motion_.first_of_clock(); ++i) add(lane.own.parts[i].value);
  for (const Real& sum : lane.sums) add(sum);
  return words;
}

}  // namespace chaosmap::lagrangian
