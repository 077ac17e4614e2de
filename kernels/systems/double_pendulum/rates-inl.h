// The rates of a start that is given by its momenta or its energy.
#if defined(CHAOSMAP_DOUBLE_PENDULUM_RATES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_DOUBLE_PENDULUM_RATES_INL_H
#undef CHAOSMAP_DOUBLE_PENDULUM_RATES_INL_H
#else
#define CHAOSMAP_DOUBLE_PENDULUM_RATES_INL_H
#endif

#include "numbers/elementary-inl.h"
#include "numbers/quadratic-inl.h"
#include "systems/double_pendulum/config.h"
#include "systems/double_pendulum/pendulum-inl.h"

CHAOSMAP_BEGIN_TARGET

template <class Number>
CHAOSMAP_SHORT Number dot(const PerArm<Number>& a, const PerArm<Number>& b) {
  return a.upper * b.upper + a.lower * b.lower;
}

/// The inertia [A b; b C] at one bend of the elbow.
template <class Number>
struct Inertia {
  Number A, b, C;

  CHAOSMAP_SHORT PerArm<Number> momenta(const PerArm<Number>& rates) const {
    return {A * rates.upper + b * rates.lower, b * rates.upper + C * rates.lower};
  }

  /// Each kind of rate or momentum is a sum of the two absolute rates, with these factors.
  CHAOSMAP_SHORT PerArm<Number> factors_of(RateKind kind) const {
    switch (kind) {
      case RateKind::p1: return {A, b};
      case RateKind::p_theta: return {A + b, b + C};
      case RateKind::beta: return {Number(-1), Number(1)};
      case RateKind::omega2: return {Number(0), Number(1)};
      case RateKind::p2: return {b, C};
      case RateKind::alpha: break;
    }
    return {Number(1), Number(0)};
  }
};

/// The absolute rates that have the two `given` numbers, or one of those and the energy. They are
/// NaN if none do.
template <class Number>
CHAOSMAP_SHORT PerArm<Number> solve_rates(const StartRates& kinds, const PerArm<Number>& given,
                                          const Number& energy, const PerArm<Number>& angles,
                                          const BasicCoefficients<Number>& m) {
  const Heading<Number> upper = heading_of(angles.upper);
  const Heading<Number> lower = heading_of(angles.lower);
  const Inertia<Number> inertia{m.A, m.B * (upper.cos * lower.cos + upper.sin * lower.sin), m.C};
  const PerArm<Number> first = inertia.factors_of(kinds.upper);
  const PerArm<Number> second = inertia.factors_of(kinds.lower);
  if (!kinds.by_energy) {
    const Number determinant = first.upper * second.lower - first.lower * second.upper;
    return {(given.upper * second.lower - first.lower * given.lower) / determinant,
            (first.upper * given.lower - given.upper * second.upper) / determinant};
  }

  // The number that is kept leaves a line of rates, base + s direction, along which the solved rate
  // is made to rise.
  const bool keeps_lower = kinds.solved == RateKind::alpha;
  const PerArm<Number> kept = keeps_lower ? second : first;
  const Number share = (keeps_lower ? given.lower : given.upper) / dot(kept, kept);
  const PerArm<Number> base{share * kept.upper, share * kept.lower};
  const Number rise = dot(inertia.factors_of(kinds.solved), {-kept.lower, kept.upper});
  const Number sign = select(rise < Number(0), Number(-1), Number(1));
  const PerArm<Number> direction{-sign * kept.lower, sign * kept.upper};

  const Number kinetic = energy + m.G1 * upper.cos + m.G2 * lower.cos;
  const PerArm<Number> momenta = inertia.momenta(base);
  const Number s = greater_root(dot(inertia.momenta(direction), direction), dot(momenta, direction),
                                dot(momenta, base) - (kinetic + kinetic));
  return {base.upper + s * direction.upper, base.lower + s * direction.lower};
}

CHAOSMAP_END_TARGET

#endif
