// The general pendulum's stepper: any tableau, on any terms.
#if defined(CHAOSMAP_DOUBLE_PENDULUM_STEPPER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_DOUBLE_PENDULUM_STEPPER_INL_H
#undef CHAOSMAP_DOUBLE_PENDULUM_STEPPER_INL_H
#else
#define CHAOSMAP_DOUBLE_PENDULUM_STEPPER_INL_H
#endif

#include <array>
#include <cstddef>

#include "integrate/tableau-inl.h"
#include "systems/double_pendulum/coefficients-inl.h"

CHAOSMAP_BEGIN_TARGET

/// `T` is the precision, and `Real` holds one or more lanes of it. A `length` is a fraction of a
/// whole step, or null for a whole one.
template <class T, class Real = T>
class Stepper {
 public:
  explicit Stepper(const PendulumExperiment& experiment)
      : terms{experiment.driven, experiment.damped, experiment.model},
        tableau_(experiment.integrator, step_length) {}

  /// Steps several pendulums, which take turns stage by stage. `Number` is Real or its dual.
  template <class Number, std::size_t count>
  CHAOSMAP_LONG void move(std::array<Pendulum<Number>, count>& pendulums,
                          const std::array<const LaneCoefficients<Real>*, count>& coefficients,
                          const Real* length) const {
    std::array<Phasor, count> phasors;
    if (terms.driven) {
      for (std::size_t i = 0; i < count; ++i) integrate(phasors[i], *coefficients[i], length);
    }
    const Pendulums<count> system{terms, coefficients, phasors};
    pendulums = tableau_.step(system, pendulums, length);
  }

  /// Where the phasor stands after the step.
  CHAOSMAP_INLINE Heading<Fine<Real>> turn(const LaneCoefficients<Real>& coefficients,
                                           const Real* length) const {
    const auto whole = turned(coefficients.phasor, coefficients.phasor_step);
    if (length == nullptr) return whole;
    Phasor phasor;
    const Arm<Real> end = integrate(phasor, coefficients, length);
    const Mask<Real> short_step = *length < Real(1);
    return {select(short_step, widened(end.sin), whole.sin),
            select(short_step, widened(end.cos), whole.cos)};
  }

  Terms terms;

 private:
  /// Within a step the phasor is one more arm, which turns steadily. Taking it through the same
  /// stages keeps the method's order, and needs no cosine.
  struct Phasor {
    std::array<Real, max_stages> strokes;

    CHAOSMAP_INLINE Arm<Real> change(int stage, const Arm<Real>& phasor) {
      strokes[stage] = phasor.cos;
      return change_of(ArmSlope<Real>{phasor, Real(0)});
    }
  };

  CHAOSMAP_LONG Arm<Real> integrate(Phasor& phasor, const LaneCoefficients<Real>& coefficients,
                                    const Real* length) const {
    const Arm<Real> start{narrowed<Real>(coefficients.phasor.sin), coefficients.stroke(),
                          coefficients.phasor_rate};
    return tableau_.step(phasor, start, length);
  }

  template <std::size_t count>
  struct Pendulums {
    const Terms terms;
    const std::array<const LaneCoefficients<Real>*, count> coefficients;
    const std::array<Phasor, count>& phasors;

    template <class Y>
    CHAOSMAP_INLINE Y change(int stage, const Y& pendulums) const {
      Y changes;
      CHAOSMAP_UNROLL
      for (std::size_t i = 0; i < count; ++i) {
        changes[i] =
            change_of(terms.slope(pendulums[i], *coefficients[i], phasors[i].strokes[stage]));
      }
      return changes;
    }
  };

  Tableau<T> tableau_;
};

CHAOSMAP_END_TARGET

#endif
