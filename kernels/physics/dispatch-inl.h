// The one place that knows which observer draws which map.
#if defined(CHAOSMAP_PHYSICS_DISPATCH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_PHYSICS_DISPATCH_INL_H
#undef CHAOSMAP_PHYSICS_DISPATCH_INL_H
#else
#define CHAOSMAP_PHYSICS_DISPATCH_INL_H
#endif

#include "physics/experiment.h"
#include "physics/flip-inl.h"
#include "physics/tangent-inl.h"
#include "physics/twin-inl.h"

CHAOSMAP_BEGIN_TARGET

template <class T, class Job>
auto with_observer(const Experiment& experiment, const Job& job) {
  switch (experiment.map) {
    case MapKind::divergence: return job.template run<Divergence, T>();
    case MapKind::separation: return job.template run<Separation, T>();
    case MapKind::lyapunov: return job.template run<Lyapunov, T>();
    case MapKind::energy_error: return job.template run<EnergyError, T>();
    case MapKind::flip: break;
  }
  switch (experiment.flip) {
    case FlipRule::upper: return job.template run<ArmFlip<FlipRule::upper>, T>();
    case FlipRule::lower: return job.template run<ArmFlip<FlipRule::lower>, T>();
    case FlipRule::elbow: return job.template run<ElbowFlip, T>();
    case FlipRule::either: break;
  }
  return job.template run<ArmFlip<FlipRule::either>, T>();
}

/// Returns `job.run<Observer, T>()` for the experiment's observer and precision.
template <class Job>
auto dispatch(const Experiment& experiment, const Job& job) {
  return experiment.precision == Precision::f32 ? with_observer<float>(experiment, job)
                                                : with_observer<double>(experiment, job);
}

CHAOSMAP_END_TARGET

#endif
