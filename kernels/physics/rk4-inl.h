#if defined(CHAOSMAP_PHYSICS_RK4_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_PHYSICS_RK4_INL_H
#undef CHAOSMAP_PHYSICS_RK4_INL_H
#else
#define CHAOSMAP_PHYSICS_RK4_INL_H
#endif

#include "physics/pendulum-inl.h"

CHAOSMAP_BEGIN_TARGET

/// One step of the classical Runge-Kutta method. `length` is a fraction of a whole step, and so
/// also the time to the step's middle in the pendulum's units; for a whole step it is `One`.
template <class Coefficient, class Length = One>
struct Rk4 {
  const Equations<Coefficient>& equations;
  Length length{};

  template <class Real>
  CHAOSMAP_INLINE Pendulum<Real> operator()(const Pendulum<Real>& y) const {
    const Coefficient two(2);
    // The sum starts with a nudge that takes two thirds off any error in the arms' lengths. That is
    // cheaper than scaling the result, and adds no rounding of its own.
    Pendulum<Real> sum = equations.restoring(y);

    const Slope<Real> k1 = equations.slope(y);
    sum = along(sum, One{}, k1);
    const Slope<Real> k2 = equations.slope(along(y, length, k1));
    sum = along(sum, two, k2);
    const Slope<Real> k3 = equations.slope(along(y, length, k2));
    sum = along(sum, two, k3);
    const Slope<Real> k4 = equations.slope(along(y, length * two, k3));
    sum = along(sum, One{}, k4);

    return along(y, length * Coefficient(1.0 / 3), sum);
  }
};

CHAOSMAP_END_TARGET

#endif
