#include "system/lagrangian/snapshot.h"

#include <numbers>

namespace chaosmap::lagrangian {
namespace {

/// To within 2e-8 from -1 to 1 (Abramowitz and Stegun, 4.4.49).
Real rough_arctangent(const Real& x) {
  const Real square = x * x;
  Real sum(0.0028662257);
  for (const double coefficient : {-0.0161657367, 0.0429096138, -0.0752896400, 0.1065626393,
                                   -0.1420889944, 0.1999355085, -0.3333314528, 1.0}) {
    sum = fma(sum, square, Real(coefficient));
  }
  return sum * x;
}

/// As `unwrapped`, for numbers of one word.
Real roughly_unwrapped(const Real& sin, const Real& cos, const Real& near) {
  using std::numbers::pi;
  // Measured from the diagonal of its quadrant, any angle has a tangent between -1 and 1.
  const Real tangent = (absolute(sin) - absolute(cos)) / (absolute(sin) + absolute(cos));
  const Real from_diagonal = rough_arctangent(tangent);
  const Real size =
      select(cos < Real(0), Real(0.75 * pi) - from_diagonal, Real(0.25 * pi) + from_diagonal);
  const Real angle = select(sin < Real(0), -size, size);

  // A sum with this has no bits left for a fraction.
  const Real rounder(near.precision() == Precision::f32 ? 0x1.8p23 : 0x1.8p52);
  const Real turns = fma(near - angle, Real(0.5 / pi), rounder) - rounder;
  return fma(turns, Real(2 * pi), angle);
}

}  // namespace

std::vector<Real> Shown::of(const Motion& motion, const LaneState& lane) const {
  std::vector<Real> state;
  auto sum = lane.sums.begin();
  for (std::int32_t i = 0; i < motion.count(); ++i) {
    if (!motion.is_unit_vector(i)) {
      state.push_back(motion.position(lane.own, i).value);
      continue;
    }
    const Heading heading = motion.heading(lane.own, i);
    const Real& near = *sum++;
    state.push_back(roughly ? roughly_unwrapped(Real(heading.sin.value.hi()),
                                                Real(heading.cos.value.hi()), Real(near.hi()))
                            : unwrapped(heading, near));
  }
  for (std::int32_t i = 0; i < motion.count(); ++i) state.push_back(motion.rate(lane.own, i).value);

  std::vector<Real> numbers;
  numbers.reserve(channels.size());
  for (const std::int32_t channel : channels) numbers.emplace_back(state.at(channel).hi());
  return numbers;
}

std::vector<Real> Shown::after(const Real& seconds, const Motion& motion, const Evaluator& blank,
                               const LaneState& lane) const {
  const State change = motion.change(blank, lane.own);
  std::vector<Real> numbers = of(motion, lane);
  for (auto number = numbers.begin(); const std::int32_t coordinate : channels) {
    const Real mean_rate = fma(seconds * Real(0.5), motion.rate(change, coordinate).value,
                               motion.rate(lane.own, coordinate).value);
    *number = fma(Real(seconds.hi()), Real(mean_rate.hi()), *number);
    ++number;
  }
  return numbers;
}

}  // namespace chaosmap::lagrangian
