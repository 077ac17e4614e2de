#define HWY_COMPILE_ONLY_SCALAR

#include "systems/oscillator.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <stdexcept>

#include "cpu/lanes-inl.h"
#include "integrate/tableau-inl.h"
#include "system/system.h"
#include "system/trial_trajectory.h"

// The kernels, written once for any number type.
namespace chaosmap::physics {
namespace {

template <class Real>
struct Mass {
  Real q, v;
};

template <class Real, class Weight>
Mass<Real> along(const Mass<Real>& base, const Weight& weight, const Mass<Real>& change) {
  return {fma(weight, change.q, base.q), fma(weight, change.v, base.v)};
}

template <class Real>
struct Spring {
  Mass<Real> own, twin;
  Real k;

  Real squared_distance() const { return square(own.q - twin.q) + square(own.v - twin.v); }
  double energy() const { return (square(double{own.v}) + double{k} * square(double{own.q})) / 2; }
};

/// `Sign` says what an event is: it falls below zero there.
template <class Sign>
struct Event {
  static constexpr bool times_an_event = true;
  double threshold;

  auto happened(const auto& before, const auto& after) const {
    return margin(before, after, after) < decltype(after.k)(0);
  }
  auto margin(const auto& /*before*/, const auto& /*after*/, const auto& now) const {
    return Sign::of(now, decltype(now.k)(threshold));
  }
};

struct Wall {
  template <class Real>
  static Real of(const Spring<Real>& now, const Real& /*threshold*/) {
    return Real(1) - now.own.q;
  }
};

struct Parting {
  template <class Real>
  static Real of(const Spring<Real>& now, const Real& threshold) {
    return square(threshold) - now.squared_distance();
  }
};

struct Distance {
  static constexpr bool times_an_event = false;
  double threshold;

  static double measure(const auto& state, double /*energy_error*/) {
    return logarithm(double{state.squared_distance()}) / (2 * std::numbers::ln10);
  }
};

template <class Observer, class T, class Real>
class SpringMotion {
 public:
  template <class Number>
  using State = Spring<Number>;
  using Energies = double;
  static constexpr int simd_vectors = 1;

  struct Release {
    Spring<T> state;
    double energies;
    Status status;
  };

  explicit SpringMotion(const Experiment& experiment)
      : observer_{experiment.threshold},
        epsilon_(experiment.epsilon),
        tableau_(experiment.integrator, Schedule(experiment).dt) {}

  Release release(const Starts& starts, std::int64_t index) const {
    std::array<Wide, 3> start;
    read_start(starts, index, start.data());
    const auto in_t = [](const F64x2& x) {
      return static_cast<T>(static_cast<AtLeastDouble<T>>(x));
    };
    const F64x2 q(start[0]);
    const T v = in_t(F64x2(start[1]));
    const Spring<T> state{{in_t(q), v}, {in_t(q + F64x2(epsilon_)), v}, in_t(F64x2(start[2]))};
    const bool short_of_wall = state.energy() < start[2].hi / 2;
    const bool is_ruled_out = std::is_same_v<Observer, Event<Wall>> && short_of_wall;
    return {state, state.energy(), is_ruled_out ? Status::never : Status::not_computed};
  }

  static Spring<T> idle() { return {}; }

  template <std::size_t count>
  void step(const std::array<Spring<Real>, count>& now,
            std::array<Spring<Real>, count>& next) const {
    for (std::size_t i = 0; i < count; ++i) next[i] = partial_step(now[i], Real(1));
  }

  Spring<Real> partial_step(const Spring<Real>& state, const Real& length) const {
    const Equations equations{state.k};
    return {tableau_.step(equations, state.own, &length),
            tableau_.step(equations, state.twin, &length), state.k};
  }

  static Errors errors_of(const Spring<T>& state, double at_start) {
    Errors errors{.energy = at_start > 0 ? std::abs(state.energy() / at_start - 1) : 0};
    errors.include(errors.energy);
    return errors;
  }

  const Observer& observer() const { return observer_; }

 private:
  struct Equations {
    Real k;
    Mass<Real> change(int /*stage*/, const Mass<Real>& mass) const {
      return {mass.v, -(k * mass.q)};
    }
  };

  Observer observer_;
  double epsilon_;
  Tableau<T> tableau_;
};

/// Calls `work` with a number of the precision's type.
auto in_precision(Precision precision, const auto& work) {
  if (precision == Precision::f32) return work(float{});
  return precision == Precision::f64 ? work(double{}) : work(F64x2{});
}

class SpringKernels final : public SystemKernels {
 public:
  Tally run_lanes(Isa /*isa*/, const Batch& batch, WorkQueue& queue,
                  Progress& progress) const override {
    const Experiment& e = batch.experiment;
    const LanesJob job{batch, queue, progress};
    return in_precision(e.precision, [&]<class T>(T /*number*/) {
      if (e.map == MapKind::flip) return job.run<SpringMotion, Event<Wall>, T>(e);
      if (e.map == MapKind::divergence) return job.run<SpringMotion, Event<Parting>, T>(e);
      if (e.map == MapKind::separation) return job.run<SpringMotion, Distance, T>(e);
      throw std::logic_error("the engine asked for a map that the system does not offer");
    });
  }
};

// What the host needs to know.

template <class T>
class SpringTrajectory final : public TrialTrajectory<Trial<SpringMotion, Distance, T>, T> {
 public:
  SpringTrajectory(const Experiment& experiment, const Starts& starts)
      : SpringTrajectory::TrialTrajectory(experiment, starts) {
    this->now_ = SpringTrajectory::moment_of(this->state_, 0);
  }

  std::vector<TangentVector> first_tangents() const override {
    constexpr double part = std::numbers::sqrt2 / 2;
    return {{part, part}, {part, -part}};
  }

  /// The equations are linear, so a tangent moves as a state does.
  void carry(std::span<TangentVector> tangents, const Moment& /*from*/,
             double seconds) const override {
    const double w = std::sqrt(double{this->state_.k});
    const double sin = std::sin(w * seconds);
    const double cos = std::cos(w * seconds);
    for (TangentVector& u : tangents)
      u = {cos * u[0] + sin / w * u[1], cos * u[1] - sin * w * u[0]};
  }

 private:
  Moment moment_of(const Spring<T>& state, double t) const override {
    return {t,
            {{double{state.own.q}, double{state.own.v}}},
            {{double{state.twin.q}, double{state.twin.v}}},
            std::sqrt(double{state.squared_distance()}),
            this->trial_.errors_of(state, this->release_.energies)};
  }
};

class SpringReadout final : public Readout {
 public:
  explicit SpringReadout(const Start& values) : k_(values[2].hi) {
    start = {{"q", values[0].hi}, {"v", values[1].hi}};
    columns = {"t", "q", "v", "energy"};
    linkage = {.reach = std::hypot(values[0].hi, values[1].hi / std::sqrt(k_), 0.1), .masses = {1}};
  }

  std::vector<double> cells(const Moment& moment) const override {
    const Coordinate& q = moment.own[0];
    return {moment.t, q.value, q.rate, Spring<double>{.own = {q.value, q.rate}, .k = k_}.energy()};
  }
  std::vector<Point> joints(std::span<const Coordinate> q, double /*drive*/) const override {
    return {{0, 0}, {q[0].value, 0}};
  }

 private:
  double k_;
};

class Oscillator final : public System {
 public:
  const SystemKernels& kernels() const override { return kernels_; }
  SystemTraits traits() const override {
    return {.has_energy_bound = true,
            .flip = {"Time until the mass reaches the wall", "time to flip (s)", "flipped"}};
  }
  double natural_step(const Start& start, Angles /*angles*/) const override {
    return 0.04 / std::sqrt(start[2].hi);
  }
  Scales scales(const Start& start) const override {
    const double w = std::sqrt(start[2].hi);
    return {.turning_rate = w, .event_rate = 10 * w, .quantities = {1, w, 0}};
  }
  std::string caption(const Start& start, std::span<const std::int32_t> /*axes*/) const override {
    return fmt::format("A spring of {:g} N/m", start[2].hi);
  }
  std::unique_ptr<Trajectory> trajectory(const Experiment& experiment,
                                         const Starts& starts) const override {
    return in_precision(experiment.precision,
                        [&]<class T>(T /*number*/) -> std::unique_ptr<Trajectory> {
                          return std::make_unique<SpringTrajectory<T>>(experiment, starts);
                        });
  }
  std::unique_ptr<Readout> readout(const Experiment& /*experiment*/,
                                   const Starts& starts) const override {
    return std::make_unique<SpringReadout>(start_at(starts, 0));
  }

 private:
  SpringKernels kernels_;
};

}  // namespace
}  // namespace chaosmap::physics

namespace chaosmap::test {

const SharedSchema& oscillator_schema() {
  using enum Quantity::Role;
  // clang-format off
  static const SharedSchema schema = std::make_shared<Schema>(SystemDeclaration{
      .identity = "oscillator 1",
      .settings = {
        {.name = "k", .default_text = "4", .limits = parameter_limits, .unit = "N/m",
         .group = "Spring", .help = "Stiffness",
         .quantity = {2, parameter, "k", "stiffness k (N/m)", "1:9"}},
        {.name = "q", .default_text = "0", .limits = coordinate_limits, .unit = "m",
         .group = "Start", .help = "Position",
         .quantity = {0, position, "q", "position q (m)", "-1:1"}},
        {.name = "v", .default_text = "0", .limits = coordinate_limits, .unit = "m/s",
         .group = "Start", .help = "Velocity",
         .quantity = {1, rate, "v", "velocity v (m/s)", "-4:4"}}},
      .maps = {MapKind::flip, MapKind::divergence, MapKind::separation},
      .make = [](const Recipe& /*recipe*/, const Scope& /*scope*/) {
        return std::make_shared<physics::Oscillator>();
      }});
  // clang-format on
  return schema;
}

}  // namespace chaosmap::test
