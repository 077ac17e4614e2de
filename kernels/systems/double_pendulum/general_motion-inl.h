// How the general pendulum is released, stepped and checked: PlainMotion's counterpart for any
// integrator, precision, model and force. Its stages are looped, so one copy serves them all.
#if defined(CHAOSMAP_DOUBLE_PENDULUM_GENERAL_MOTION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_DOUBLE_PENDULUM_GENERAL_MOTION_INL_H
#undef CHAOSMAP_DOUBLE_PENDULUM_GENERAL_MOTION_INL_H
#else
#define CHAOSMAP_DOUBLE_PENDULUM_GENERAL_MOTION_INL_H
#endif

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "systems/double_pendulum/plain_motion-inl.h"
#include "systems/double_pendulum/stepper-inl.h"

CHAOSMAP_BEGIN_TARGET

template <class Observer, class Real>
struct GeneralState : Observer::template State<Real> {
  LaneCoefficients<Real> coefficients;
};

template <class T>
CHAOSMAP_RARE auto energy_of(const Pendulum<T>& pendulum, const Units& units,
                             const BasicCoefficients<AtLeastDouble<T>>& lagrangian, Model model) {
  return energy_of(pose_of(pendulum, units), lagrangian, model);
}

/// What a pendulum's energy is checked against.
template <class Number>
struct EnergyAccount {
  BasicCoefficients<Number> lagrangian;
  BasicEnergy<Number> at_start;

  /// A drive may add any energy, and friction may take any, but nothing else can change it.
  template <class T>
  CHAOSMAP_INLINE double error(const Pendulum<T>& pendulum, const Units& units,
                               const Terms& terms) const {
    if (terms.driven) return 0;
    const double gain = energy_gain(at_start, energy_of(pendulum, units, lagrangian, terms.model));
    return terms.damped && gain < 0 ? 0 : ::fabs(gain);
  }
};

/// The part of a release that is the same for every observer.
template <class T>
struct Prepared {
  PhasePointFor<T> start;
  SiCoefficients<AtLeastDouble<T>> si;
  PoseFor<T> pose;
  EnergyAccount<AtLeastDouble<T>> account;
  LaneCoefficients<T> coefficients;
};

template <class T>
CHAOSMAP_RARE Prepared<T> prepare(const PendulumExperiment& experiment, const Starts& starts,
                                  std::int64_t index, const Units& units) {
  const auto [start, si] = initial_condition_of<AtLeastDouble<T>>(experiment, starts, index);
  const PoseFor<T> pose = pose_of(start);
  return {start,
          si,
          pose,
          {si.lagrangian, energy_of(pose, si.lagrangian, experiment.model)},
          lane_coefficients_of<T>(si, units)};
}

template <class Observer, class T, class Real>
class GeneralMotion {
  using Number = AtLeastDouble<T>;

 public:
  template <class Any>
  using State = GeneralState<Observer, Any>;

  static constexpr std::size_t pendulums_each = std::tuple_size_v<decltype(State<T>::pendulums)>;
  using Energies = std::array<EnergyAccount<Number>, pendulums_each>;

  static constexpr int simd_vectors =
      sizeof(State<T>::pendulums) == sizeof(Pendulum<T>) && !is_pair<T> ? 2 : 1;

  explicit GeneralMotion(const PendulumExperiment& experiment)
      : experiment_(experiment),
        observer_(experiment, Units(Schedule(experiment).dt)),
        stepper_(experiment),
        use_energy_bound_(experiment.use_energy_bound && !experiment.driven) {}

  struct Release {
    State<T> state;
    Energies energies;
    Status status;
  };

  CHAOSMAP_LONG Release release(const Starts& starts, std::int64_t index) const {
    const auto [start, si, pose, account, coefficients] =
        prepare<T>(experiment_, starts, index, units());
    Release released{{observer_.template begin<T>(start, pose), coefficients}, {account}};
    State<T>& state = released.state;
    if constexpr (Observer::needs_coefficients) observer_.attach(state, si, state.coefficients);

    for (std::size_t i = 1; i < pendulums_each; ++i) {
      released.energies[i] = {si.lagrangian, energy_of(undisplaced(state.pendulums[i]), units(),
                                                       si.lagrangian, stepper_.terms.model)};
    }
    const auto& [A, B, C, G1, G2] = si.lagrangian;
    const auto& [total, scale] = account.at_start;
    released.status = status_at_release(
        start, use_energy_bound_ && observer_.out_of_reach(
                                        {double{total}, double{scale}},
                                        {double{A}, double{B}, double{C}, double{G1}, double{G2}}));
    return released;
  }

  /// The state of a lane with no work. Its arms have no length, so it never has an event.
  static CHAOSMAP_INLINE State<T> idle() { return {}; }

  /// `next` must hold the same coefficients already: copying them would take a sixth of the time.
  template <std::size_t count>
  CHAOSMAP_INLINE void step(const std::array<State<Real>, count>& now,
                            std::array<State<Real>, count>& next) const {
    apply(now, next, nullptr);
  }

  CHAOSMAP_LONG State<Real> partial_step(const State<Real>& state, const Real& length) const {
    std::array next{state};
    apply({state}, next, &length);
    return next[0];
  }

  CHAOSMAP_INLINE Errors errors_of(const State<T>& state, const Energies& accounts) const {
    Errors errors{};
    for (std::size_t i = 0; i < pendulums_each; ++i) {
      const Pendulum<T> pendulum = undisplaced(state.pendulums[i]);
      const double energy = accounts[i].error(pendulum, units(), stepper_.terms);
      if (i == 0) errors.energy = energy;
      errors.include(energy);
      errors.include(length_error(pendulum, units()));
    }
    return errors;
  }

  CHAOSMAP_INLINE const Observer& observer() const { return observer_; }

  /// rk8's steps are long enough to hide an event that is undone at once. The plain kernels have no
  /// such search, as in RK4's steps it would seldom find one.
  CHAOSMAP_INLINE Real closest_approach(const State<Real>& before, const State<Real>& after) const
    requires Observer::times_an_event
  {
    return observer_.closest_approach(before, after, stepper_.terms);
  }

 private:
  CHAOSMAP_INLINE const Units& units() const { return observer_.units; }

  template <std::size_t count>
  CHAOSMAP_INLINE void apply(const std::array<State<Real>, count>& now,
                             std::array<State<Real>, count>& next, const Real* length) const {
    auto all = gather(now);
    std::array<const LaneCoefficients<Real>*, count * pendulums_each> coefficients;
    CHAOSMAP_UNROLL
    for (std::size_t i = 0; i < count * pendulums_each; ++i)
      coefficients[i] = &now[i / pendulums_each].coefficients;
    stepper_.move(all, coefficients, length);
    if (stepper_.terms.damped) {
      CHAOSMAP_UNROLL
      for (auto& pendulum : all) come_to_rest(pendulum);
    }
    scatter(all, next);
    CHAOSMAP_UNROLL
    for (std::size_t i = 0; i < count; ++i) complete(now[i], next[i], length);
  }

  CHAOSMAP_INLINE void complete(const State<Real>& before, State<Real>& after,
                                const Real* length) const {
    if (stepper_.terms.driven)
      after.coefficients.phasor = stepper_.turn(before.coefficients, length);
    observer_.complete(before, after);
    if (stepper_.terms.damped) observer_.prevent_underflow(after);
    if constexpr (Observer::needs_coefficients) {
      observer_.watch(before, after, after.coefficients, length != nullptr ? *length : Real(1));
    }
  }

  static CHAOSMAP_INLINE Real& value_of(Real& x) { return x; }
  static CHAOSMAP_INLINE Real& value_of(Dual<Real>& x) { return x.value; }

  /// Stops a swing that friction has left so small that its square would soon be a denormal, on
  /// which many CPUs are a hundred times slower.
  template <class Any>
  static CHAOSMAP_INLINE void come_to_rest(Pendulum<Any>& pendulum) {
    Real& s1 = value_of(pendulum.upper.sin);
    Real& w1 = value_of(pendulum.upper.rate);
    Real& s2 = value_of(pendulum.lower.sin);
    Real& w2 = value_of(pendulum.lower.rate);
    const Real swing = square_plus(s1, square(w1)) + square_plus(s2, square(w2));
    const Mask<Real> still = swing < Real(std::is_same_v<T, float> ? 0x1p-96 : 0x1p-800);
    if (!any(still)) return;
    s1 = select(still, Real(0), s1);
    w1 = select(still, Real(0), w1);
    s2 = select(still, Real(0), s2);
    w2 = select(still, Real(0), w2);
  }

  PendulumExperiment experiment_;
  Observer observer_;
  Stepper<T, Real> stepper_;
  bool use_energy_bound_;
};

CHAOSMAP_END_TARGET

#endif
