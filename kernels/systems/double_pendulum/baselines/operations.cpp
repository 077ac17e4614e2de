#include "systems/double_pendulum/baselines/baselines.h"

#include "integrate/trial-inl.h"
#include "systems/double_pendulum/flip-inl.h"
#include "systems/double_pendulum/plain_motion-inl.h"

namespace chaosmap {
namespace {

thread_local int multiplies = 0;

struct Real {
  Real() = default;
  explicit Real(double constant) : is_two(constant == 2) {}

  bool is_two = false;  ///< Compilers double a number by adding it to itself.
};

Real counted() {
  ++multiplies;
  return {};
}

Real operator*(Real a, Real b) { return a.is_two || b.is_two ? Real{} : counted(); }
Real fma(Real /*a*/, Real /*b*/, Real /*c*/) { return counted(); }
Real fnma(Real /*a*/, Real /*b*/, Real /*c*/) { return counted(); }
Real operator+(Real /*a*/, Real /*b*/) { return {}; }
Real reciprocal(Real /*x*/) { return {}; }
bool operator<(Real /*a*/, Real /*b*/) { return false; }

template <class Observer>
int multiplies_in_a_step() {
  const physics::Trial<physics::PlainMotion, Observer, float, Real> trial(PendulumExperiment{});
  const typename Observer::template State<Real> state{};
  multiplies = 0;
  trial.happened(state, trial.step(state));
  return multiplies;
}

}  // namespace

int multiplies_per_step(MapKind map) {
  return map == MapKind::flip ? multiplies_in_a_step<physics::ArmFlip<FlipRule::either>>()
                              : multiplies_in_a_step<physics::EnergyError>();
}

}  // namespace chaosmap
