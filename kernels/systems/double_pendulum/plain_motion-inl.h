// How the plain pendulum is released, stepped and checked. This is the fast path: RK4 is unrolled,
// and all lanes share their coefficients.
#if defined(CHAOSMAP_DOUBLE_PENDULUM_PLAIN_MOTION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_DOUBLE_PENDULUM_PLAIN_MOTION_INL_H
#undef CHAOSMAP_DOUBLE_PENDULUM_PLAIN_MOTION_INL_H
#else
#define CHAOSMAP_DOUBLE_PENDULUM_PLAIN_MOTION_INL_H
#endif

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "integrate/outcome.h"
#include "systems/double_pendulum/initial_condition-inl.h"
#include "systems/double_pendulum/pose-inl.h"
#include "systems/double_pendulum/rk4-inl.h"
#include "systems/double_pendulum/tangent-inl.h"

CHAOSMAP_BEGIN_TARGET

/// All the pendulums of several states, in one row.
template <class State, std::size_t count>
CHAOSMAP_INLINE auto gather(const std::array<State, count>& states) {
  constexpr std::size_t each = std::tuple_size_v<decltype(State::pendulums)>;
  // Up to CUDA 12.4, nvcc turns the array's `value_type` into host code that does not compile.
  std::array<std::remove_cvref_t<decltype(states[0].pendulums[0])>, count * each> all;
  CHAOSMAP_UNROLL
  for (std::size_t i = 0; i < count * each; ++i) all[i] = states[i / each].pendulums[i % each];
  return all;
}

template <class All, class State, std::size_t count>
CHAOSMAP_INLINE void scatter(const All& all, std::array<State, count>& states) {
  constexpr std::size_t each = std::tuple_size_v<All> / count;
  CHAOSMAP_UNROLL
  for (std::size_t i = 0; i < count * each; ++i) states[i / each].pendulums[i % each] = all[i];
}

/// It is outside PlainMotion so that observers with the same pendulums share one copy.
template <class Real, class Pendulums>
CHAOSMAP_LONG Pendulums after_part_of_a_step(const Equations<Real>& equations, Pendulums pendulums,
                                             const Real& length) {
  Rk4<Real, Real>{equations, length}(pendulums);
  return pendulums;
}

template <class Observer, class T, class Real>
class PlainMotion {
 public:
  template <class Number>
  using State = typename Observer::template State<Number>;

  static constexpr std::size_t pendulums_each = std::tuple_size_v<decltype(State<T>::pendulums)>;
  using Energies = std::array<Energy, pendulums_each>;

  /// How many vectors a CPU steps in turn. More would only spill registers. With AVX-512 in f32,
  /// twins and tangents are quicker in one, which nearly fits them.
  static constexpr int simd_vectors = [] {
    if (sizeof(State<T>::pendulums) == sizeof(Pendulum<T>)) return 3;
    return sizeof(Real) == 64 && std::is_same_v<T, float> ? 1 : 2;
  }();

  explicit PlainMotion(const PendulumExperiment& experiment)
      : config_(experiment),
        units_(config_.lagrangian, Schedule(experiment).dt),
        observer_(experiment, units_),
        equations_(config_.lagrangian, units_),
        use_energy_bound_(experiment.use_energy_bound) {}

  struct Release {
    State<T> state;
    Energies energies;
    Status status;
  };

  CHAOSMAP_INLINE Release release(const Starts& starts, std::int64_t index) const {
    const PhasePoint start = plain_phase_point(config_, starts, index);
    const Pose pose = pose_of(start);
    Release released{observer_.template begin<T>(start, pose),
                     {energy_of(pose, config_.lagrangian)}};
    for (std::size_t i = 1; i < pendulums_each; ++i) {
      released.energies[i] =
          energy_of(pose_of(undisplaced(released.state.pendulums[i]), units_), config_.lagrangian);
    }
    released.status =
        status_at_release(start, use_energy_bound_ && observer_.out_of_reach(released.energies[0]));
    return released;
  }

  /// The state of a lane with no work. Its arms have no length, so it never has an event.
  static CHAOSMAP_INLINE State<T> idle() { return {}; }

  /// A whole step for each of several states at once.
  template <std::size_t count>
  CHAOSMAP_INLINE void step(const std::array<State<Real>, count>& now,
                            std::array<State<Real>, count>& next) const {
    auto all = gather(now);
    Rk4<Real>{equations_}(all);
    scatter(all, next);
    CHAOSMAP_UNROLL
    for (std::size_t i = 0; i < count; ++i) observer_.complete(now[i], next[i]);
  }

  /// A step of any length up to a whole one.
  CHAOSMAP_INLINE State<Real> partial_step(const State<Real>& state, const Real& length) const {
    State<Real> next;
    next.pendulums = after_part_of_a_step(equations_, state.pendulums, length);
    observer_.complete(state, next);
    return next;
  }

  CHAOSMAP_INLINE Errors errors_of(const State<T>& state, const Energies& at_start) const {
    Errors errors{};
    for (std::size_t i = 0; i < pendulums_each; ++i) {
      const Pendulum<T> pendulum = undisplaced(state.pendulums[i]);
      const double energy =
          energy_error(at_start[i], pose_of(pendulum, units_), config_.lagrangian);
      if (i == 0) errors.energy = energy;
      errors.include(energy);
      errors.include(length_error(pendulum, units_));
    }
    return errors;
  }

  CHAOSMAP_INLINE const Observer& observer() const { return observer_; }

 private:
  PendulumConfig config_;
  Units units_;
  Observer observer_;
  Equations<Real> equations_;
  bool use_energy_bound_;
};

CHAOSMAP_END_TARGET

#endif
