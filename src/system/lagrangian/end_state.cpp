// Where a motion ends up, with its angles unwrapped.

#include <cstdint>
#include <memory>
#include <vector>

#include "system/lagrangian/measure.h"

namespace chaosmap::lagrangian {
namespace {

/// A unit vector does not know how often it has turned, so its rate is summed roughly beside it.
class EndState final : public Measure {
 public:
  EndState(const Motion& motion, const Experiment& experiment)
      : motion_(motion), schedule_(experiment), has_formula_(experiment.map == MapKind::value) {
    for (std::int32_t i = 0; i < motion.count(); ++i) {
      if (motion.is_unit_vector(i)) angles_.push_back(i);
    }
  }

  int sums() const override { return static_cast<int>(angles_.size()); }

  void begin(const Release& start, LaneState& lane) const override {
    for (const std::int32_t angle : angles_) lane.sums.push_back(start.coordinates[angle].value);
  }

  void follow(const Step& step, LaneState& after) const override {
    const Real length = step.last_length != nullptr ? *step.last_length : Real(1);
    for (auto sum = after.sums.begin(); const std::int32_t angle : angles_) {
      const Real rates =
          (motion_.rate(step.before.own, angle) + motion_.rate(after.own, angle)).value;
      *sum = fma(length * Real(schedule_.dt / 2), rates, *sum);
      ++sum;
    }
  }

  std::vector<Real> values(const Evaluator& blank, const LaneState& lane) const override {
    std::vector<Number> coordinates;
    std::vector<Number> rates;
    auto sum = lane.sums.begin();
    for (std::int32_t i = 0; i < motion_.count(); ++i) {
      coordinates.push_back(motion_.is_unit_vector(i) ? tape::without_tangent(unwrapped(
                                                            motion_.heading(lane.own, i), *sum++))
                                                      : motion_.position(lane.own, i));
      rates.push_back(motion_.rate(lane.own, i));
    }
    Evaluator evaluate = at_point(blank, coordinates, rates, Real(schedule_.t_max));
    if (has_formula_) return {evaluate(motion_.equations().of).value};

    std::vector<Real> state;
    state.reserve(2 * rates.size());
    for (std::int32_t i = 0; i < 2 * motion_.count(); ++i) state.push_back(evaluate.atom(i).value);
    return state;
  }

 private:
  const Motion& motion_;
  Schedule schedule_;
  bool has_formula_;
  std::vector<std::int32_t> angles_;  ///< Those that are unit vectors.
};

}  // namespace

/// Each round adds the sine of the error, which leaves a sixth of its cube.
Real unwrapped(const Heading& heading, Real near) {
  const Real scale =
      reciprocal(square_root(squared_length({heading.sin.value, heading.cos.value})));
  for (int round = 0; round < 4; ++round) {
    const auto [sin, cos] = tape::heading_of(near);
    near = fma(fnma(heading.cos.value, sin, heading.sin.value * cos), scale, near);
  }
  return near;
}

std::unique_ptr<Measure> end_state_of(const Motion& motion, const Experiment& experiment) {
  if (experiment.map != MapKind::value && experiment.map != MapKind::state) return nullptr;
  return std::make_unique<EndState>(motion, experiment);
}

}  // namespace chaosmap::lagrangian
