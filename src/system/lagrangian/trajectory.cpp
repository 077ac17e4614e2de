#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <optional>
#include <utility>

#include "system/lagrangian/release.h"
#include "system/lagrangian/runner.h"
#include "system/lagrangian/stepper.h"
#include "system/lagrangian/trace.h"

namespace chaosmap::lagrangian {
namespace {

/// The linearised step, in f64. After a Release's inputs it takes each coordinate and then each
/// rate with its part of a tangent, the time, and the step's length. It gives the tangent.
tape::Program record_linearised_step(const Motion& motion, Integrator integrator) {
  tape::Function function(Precision::f64);
  const Release start(motion.equations(), function);
  std::vector<Number> point(2 * static_cast<std::size_t>(motion.count()));
  for (Number& part : point) {
    part.value = function.input();
    part.delta = function.input();
  }
  const Real t = function.input();
  const Real seconds = function.input();

  const std::span all(point);
  const State before =
      motion.state_of(start.blank, all.first(motion.count()), all.last(motion.count()), t);
  const Experiment method{
      .t_max = 1, .dt = 1, .precision = Precision::f64, .integrator = integrator};
  const Stepper stepper(motion, method, 1, nullptr);
  function.output(motion.tangent(stepper.step(function, start.blank, before, &seconds)));
  return function.program();
}

class CompiledTrajectory final : public Trajectory {
 public:
  CompiledTrajectory(std::shared_ptr<const Model> model, const Experiment& twins,
                     const Start& start)
      : model_(std::move(model)),
        programs_(model_->programs(twins)),
        schedule_(twins),
        integrator_(twins.integrator),
        start_(release_inputs(model_->equations, start)),
        step_(programs_->step),
        partial_step_(programs_->settle),
        observe_(programs_->observe) {
    state_ = Runner(programs_->release).run_one(start_);
    const auto first_parameter = state_.begin() + programs_->state_words();
    parameters_.assign(first_parameter, first_parameter + programs_->parameter_words());
    baseline_.assign(first_parameter + programs_->parameter_words(), state_.end());

    // The first moment has the start's own digits, and not their rounding to the precision.
    const std::vector<Coordinate> exact = first_coordinates(model_->equations, start);
    now_.own = exact;
    now_ = moment_of(state_, 0);
    for (std::size_t i = 0; i < exact.size(); ++i) now_.own[i].value = exact[i].value;
  }

  const Moment& now() const override { return now_; }
  bool at_end() const override { return steps_ > schedule_.whole_steps; }
  double next_time() const override {
    return steps_ < schedule_.whole_steps ? (steps_ + 1) * schedule_.dt : schedule_.t_max;
  }

  Moment peek(double t) const override { return moment_of(after((t - now_.t) / schedule_.dt), t); }

  void advance() override {
    state_ = steps_ < schedule_.whole_steps ? step_.run_one(state_, parameters_)
                                            : after(schedule_.last_step);
    now_ = moment_of(state_, next_time());
    ++steps_;
  }

  /// Each constraint takes two directions away. A step of no length puts a tangent on the rest.
  std::vector<TangentVector> first_tangents() const override {
    const std::size_t size = 2 * now_.own.size();
    std::vector<TangentVector> candidates(size + 1, TangentVector(size));
    std::ranges::fill(candidates.back(), 1);
    for (std::size_t axis = 0; axis < size; ++axis) candidates[axis][axis] = 1;
    carry(candidates, now_, 0);

    std::vector<TangentVector> basis{candidates.back()};
    if (!(orthonormalize(basis.front(), {}) > 1e-6)) basis.clear();
    while (basis.size() < size - 2 * model_->equations.constraints.size()) {
      TangentVector best = candidates.front();
      double most = 0;
      for (TangentVector candidate : candidates) {
        if (const double left = orthonormalize(candidate, basis); left > most) {
          most = left;
          best = std::move(candidate);
        }
      }
      basis.push_back(best);
    }
    return basis;
  }

  void carry(std::span<TangentVector> tangents, const Moment& from, double seconds) const override {
    if (!linearised_step_) {
      linearised_step_.emplace(record_linearised_step(model_->motion, integrator_));
    }
    const std::size_t count = from.own.size();
    std::vector<Runner::Words> inputs;
    for (const TangentVector& tangent : tangents) {
      Runner::Words& words = inputs.emplace_back(start_);
      for (std::size_t i = 0; i < 2 * count; ++i) {
        words.insert(words.end(),
                     {i < count ? from.own[i].value : from.own[i - count].rate, tangent[i]});
      }
      words.insert(words.end(), {from.t, seconds});
    }
    std::ranges::move(linearised_step_->run(inputs), tangents.begin());
  }

 private:
  Runner::Words after(double share) const {
    Runner::Words inputs(state_.begin(), state_.begin() + programs_->state_words());
    inputs.push_back(share);
    return partial_step_.run_one(inputs, parameters_);
  }

  /// An angle that is kept as a unit vector is counted to be within half a turn of the last.
  Moment moment_of(const Runner::Words& state, double t) const {
    const Runner::Words seen = observe_.run_one(state, baseline_);
    auto next = seen.begin();
    Moment moment{.t = t, .drive = t};
    for (std::vector<Coordinate>* coordinates : {&moment.own, &moment.twin}) {
      for (std::int32_t i = 0; i < model_->motion.count(); ++i, next += 4) {
        Coordinate& q = coordinates->emplace_back(Coordinate{next[0], next[1], next[2], next[3]});
        if (!model_->motion.is_unit_vector(i)) continue;
        constexpr double turn = 2 * std::numbers::pi;
        const double angle = std::atan2(q.sin, q.cos);
        q.value = angle + turn * std::round((now_.own[i].value - angle) / turn);
      }
    }
    moment.distance = next[0];
    moment.errors.energy = next[1];
    moment.errors.include(next[2]);
    return moment;
  }

  std::shared_ptr<const Model> model_;
  std::shared_ptr<const TrialPrograms> programs_;
  Schedule schedule_;
  Integrator integrator_;
  Runner::Words start_, state_, parameters_, baseline_;
  Runner step_, partial_step_, observe_;
  mutable std::optional<Runner> linearised_step_;  ///< Films have no need of it.
  Moment now_{};
  std::int32_t steps_ = 0;
};

}  // namespace

std::vector<Coordinate> first_coordinates(const Equations& equations, const Start& start) {
  tape::Function function(Precision::f64);
  const Release release(equations, function);
  for (std::int32_t i = 0; i < equations.count; ++i) {
    function.output(release.coordinates[i].value);
    function.output(release.rates[i].value);
  }
  const Runner::Words words = Runner(function.program()).run_one(release_inputs(equations, start));
  std::vector<Coordinate> coordinates;
  for (std::size_t i = 0; i < words.size(); i += 2) coordinates.push_back({words[i], words[i + 1]});
  return coordinates;
}

std::unique_ptr<Trajectory> make_trajectory(std::shared_ptr<const Model> model,
                                            Experiment experiment, const Start& start) {
  experiment.map = MapKind::separation;
  return std::make_unique<CompiledTrajectory>(std::move(model), experiment, start);
}

}  // namespace chaosmap::lagrangian
