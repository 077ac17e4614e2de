// The one place that knows which observer draws which map.
#if defined(CHAOSMAP_DOUBLE_PENDULUM_DISPATCH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_DOUBLE_PENDULUM_DISPATCH_INL_H
#undef CHAOSMAP_DOUBLE_PENDULUM_DISPATCH_INL_H
#else
#define CHAOSMAP_DOUBLE_PENDULUM_DISPATCH_INL_H
#endif

#include "integrate/experiment.h"
#include "systems/double_pendulum/any_flip-inl.h"
#include "systems/double_pendulum/general_motion-inl.h"
#include "systems/double_pendulum/tangent-inl.h"
#include "systems/double_pendulum/tension-inl.h"
#include "systems/double_pendulum/twin-inl.h"

CHAOSMAP_BEGIN_TARGET

template <class T, class Job>
auto with_observer(const Experiment& experiment, const Job& job) {
  switch (experiment.map) {
    case MapKind::divergence: return job.template run<Divergence, T>();
    case MapKind::separation: return job.template run<Separation, T>();
    case MapKind::lyapunov: return job.template run<Lyapunov, T>();
    case MapKind::energy_error: return job.template run<EnergyError, T>();
    default: break;
  }
  switch (experiment.flip) {
    case FlipRule::upper: return job.template run<ArmFlip<FlipRule::upper>, T>();
    case FlipRule::lower: return job.template run<ArmFlip<FlipRule::lower>, T>();
    case FlipRule::elbow: return job.template run<ElbowFlip, T>();
    default: return job.template run<ArmFlip<FlipRule::either>, T>();
  }
}

template <class T, class Job>
auto with_general_observer(const Experiment& experiment, const Job& job) {
  switch (experiment.map) {
    case MapKind::divergence: return job.template run<General<Divergence>, T>();
    case MapKind::separation: return job.template run<General<Separation>, T>();
    case MapKind::lyapunov: return job.template run<General<Lyapunov>, T>();
    case MapKind::energy_error: return job.template run<General<EnergyError>, T>();
    case MapKind::tension: return job.template run<General<LeastTension>, T>();
    case MapKind::flip: break;
  }
  return job.template run<General<AnyFlip>, T>();
}

// Each returns `job.run<Observer, T>()` for the experiment's observer and precision. They are apart
// so that a back end can compile them side by side.

/// For a plain experiment on bare starts.
template <class Job>
auto dispatch(const Experiment& experiment, const Job& job) {
  return experiment.precision == Precision::f32 ? with_observer<float>(experiment, job)
                                                : with_observer<double>(experiment, job);
}

/// For any.
template <class Job>
auto dispatch_general(const Experiment& experiment, const Job& job) {
  switch (experiment.precision) {
    case Precision::f32: return with_general_observer<float>(experiment, job);
    case Precision::f64: return with_general_observer<double>(experiment, job);
    case Precision::f64x2: break;
  }
  return with_general_observer<F64x2>(experiment, job);
}

CHAOSMAP_END_TARGET

#endif
