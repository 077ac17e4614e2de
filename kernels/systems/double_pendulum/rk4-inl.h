#if defined(CHAOSMAP_DOUBLE_PENDULUM_RK4_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_DOUBLE_PENDULUM_RK4_INL_H
#undef CHAOSMAP_DOUBLE_PENDULUM_RK4_INL_H
#else
#define CHAOSMAP_DOUBLE_PENDULUM_RK4_INL_H
#endif

#include <array>
#include <cstddef>

#include "systems/double_pendulum/pendulum-inl.h"

CHAOSMAP_BEGIN_TARGET

/// One step of the classical Runge-Kutta method. `length` is a fraction of a whole step, and so
/// also the time to the step's middle in the pendulum's units; for a whole step it is `One`.
template <class Coefficient, class Length = One>
struct Rk4 {
  const Equations<Coefficient>& equations;
  Length length{};

  /// Steps several pendulums, which take turns stage by stage: each stage waits on the one before,
  /// so one pendulum alone would leave a CPU half idle.
  template <class Real, std::size_t count>
  CHAOSMAP_INLINE void operator()(std::array<Pendulum<Real>, count>& y) const {
    const Coefficient two(2);
    std::array<Pendulum<Real>, count> stage;
    std::array<Pendulum<Real>, count> sum;

    CHAOSMAP_UNROLL
    for (std::size_t i = 0; i < count; ++i) {
      const Pendulum<Real> k1 = change_of(equations.slope(y[i]));
      sum[i] = k1;
      stage[i] = along(y[i], length, k1);
    }
    CHAOSMAP_UNROLL
    for (std::size_t i = 0; i < count; ++i) {
      const Slope<Real> k2 = equations.slope(stage[i]);
      sum[i] = along(sum[i], two, k2);
      stage[i] = along(y[i], length, k2);
    }
    CHAOSMAP_UNROLL
    for (std::size_t i = 0; i < count; ++i) {
      const Slope<Real> k3 = equations.slope(stage[i]);
      sum[i] = along(sum[i], two, k3);
      stage[i] = along(y[i], length * two, k3);
    }
    CHAOSMAP_UNROLL
    for (std::size_t i = 0; i < count; ++i) {
      const Slope<Real> k4 = equations.slope(stage[i]);
      y[i] = along(y[i], length * Coefficient(1.0 / 3), along(sum[i], One{}, k4));
    }
  }
};

CHAOSMAP_END_TARGET

#endif
