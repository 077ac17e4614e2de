// Where in a step an event lies.
#if defined(CHAOSMAP_INTEGRATE_ROOT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_INTEGRATE_ROOT_INL_H
#undef CHAOSMAP_INTEGRATE_ROOT_INL_H
#else
#define CHAOSMAP_INTEGRATE_ROOT_INL_H
#endif

#include "integrate/experiment.h"
#include "numbers/real-inl.h"

CHAOSMAP_BEGIN_TARGET

/// How many guesses `first_root` needs for a smooth margin. With RK4 its error typically falls to
/// 1e-12 of a step, and with longer steps to their rounding.
constexpr int guesses_for(Integrator integrator) { return integrator == Integrator::rk4 ? 3 : 5; }

/// part / (part + rest) for two numbers of one sign, and 0 if both are 0.
template <class Real>
CHAOSMAP_INLINE Real share_of(const Real& part, const Real& rest) {
  const Real ratio = part / (part + rest);
  return select(Real(0) < ratio, lesser(ratio, Real(1)), Real(0));
}

/// Where a margin falls below zero, if it is `first` at 0 and `last` at `length`. This is the
/// Pegasus method (Dowell and Jarratt, 1972): false position, with the stale end's value scaled
/// down.
template <class Real, class Margin>
CHAOSMAP_INLINE Real first_root(const Margin& margin_at, const Real& first, const Real& length,
                                const Real& last, int guesses) {
  Real a(0);
  Real b = length;
  Real fa = first;
  Real fb = last;
  const Mask<Real> already = fa < Real(0);
  CHAOSMAP_KEEP_LOOP
  for (int guess = 0; guess < guesses; ++guess) {
    const Real x = fma(share_of(fb, -fa), a - b, b);
    const Real fx = margin_at(x);
    const Mask<Real> crossed = fx * fb < Real(0);
    a = select(crossed, b, a);
    fa = select(crossed, fb, fa * share_of(fb, fx));
    b = x;
    fb = fx;
  }
  return select(already, Real(0), fma(share_of(fb, -fa), a - b, b));
}

CHAOSMAP_END_TARGET

#endif
