// The one place that knows which observer draws which map. Each function returns
// `job.run<Motion, Observer, T>(experiment)`. The plain kernels and the general ones have one each,
// so that they can be compiled side by side.
#if defined(CHAOSMAP_DOUBLE_PENDULUM_DISPATCH_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_DOUBLE_PENDULUM_DISPATCH_INL_H
#undef CHAOSMAP_DOUBLE_PENDULUM_DISPATCH_INL_H
#else
#define CHAOSMAP_DOUBLE_PENDULUM_DISPATCH_INL_H
#endif

#include <stdexcept>

#include "systems/double_pendulum/any_flip-inl.h"
#include "systems/double_pendulum/general_motion-inl.h"
#include "systems/double_pendulum/tangent-inl.h"
#include "systems/double_pendulum/tension-inl.h"
#include "systems/double_pendulum/twin-inl.h"

CHAOSMAP_BEGIN_TARGET

template <class T, class Job>
Tally dispatch_plain_in(const PendulumExperiment& e, const Job& job) {
  switch (e.map) {
    case MapKind::divergence: return job.template run<PlainMotion, Divergence, T>(e);
    case MapKind::separation: return job.template run<PlainMotion, Separation, T>(e);
    case MapKind::lyapunov: return job.template run<PlainMotion, Lyapunov, T>(e);
    case MapKind::energy_error: return job.template run<PlainMotion, EnergyError, T>(e);
    case MapKind::tension:
    case MapKind::event:
    case MapKind::outcome:
    case MapKind::value:
    case MapKind::state:
    case MapKind::sali:
    case MapKind::megno:
    case MapKind::basin: break;
    case MapKind::flip:
      switch (e.flip) {
        case FlipRule::either:
          return job.template run<PlainMotion, ArmFlip<FlipRule::either>, T>(e);
        case FlipRule::upper: return job.template run<PlainMotion, ArmFlip<FlipRule::upper>, T>(e);
        case FlipRule::lower: return job.template run<PlainMotion, ArmFlip<FlipRule::lower>, T>(e);
        case FlipRule::elbow: return job.template run<PlainMotion, ElbowFlip, T>(e);
        case FlipRule::fall: break;
      }
  }
  throw std::logic_error("the plain kernels have no observer for this map");
}

template <class T, class Job>
Tally dispatch_general_in(const PendulumExperiment& e, const Job& job) {
  switch (e.map) {
    case MapKind::divergence: return job.template run<GeneralMotion, Divergence, T>(e);
    case MapKind::separation: return job.template run<GeneralMotion, Separation, T>(e);
    case MapKind::lyapunov: return job.template run<GeneralMotion, Lyapunov, T>(e);
    case MapKind::energy_error: return job.template run<GeneralMotion, EnergyError, T>(e);
    case MapKind::tension: return job.template run<GeneralMotion, LeastTension, T>(e);
    case MapKind::event:
    case MapKind::value:
    case MapKind::state:
    case MapKind::sali:
    case MapKind::megno:
    case MapKind::basin:
      throw std::logic_error("the general kernels have no observer for this map");
    case MapKind::flip:
    case MapKind::outcome: break;
  }
  return job.template run<GeneralMotion, AnyFlip, T>(e);
}

/// For an experiment that `is_plain`.
template <class Job>
Tally dispatch_plain(const PendulumExperiment& experiment, const Job& job) {
  return experiment.precision == Precision::f32 ? dispatch_plain_in<float>(experiment, job)
                                                : dispatch_plain_in<double>(experiment, job);
}

/// For any experiment that is not `is_compiled`.
template <class Job>
Tally dispatch_general(const PendulumExperiment& experiment, const Job& job) {
  switch (experiment.precision) {
    case Precision::f32: return dispatch_general_in<float>(experiment, job);
    case Precision::f64: return dispatch_general_in<double>(experiment, job);
    case Precision::f64x2: break;
  }
  return dispatch_general_in<F64x2>(experiment, job);
}

CHAOSMAP_END_TARGET

#endif
