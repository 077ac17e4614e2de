#include "features/trace/check.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "features/trace/spectrum.h"
#include "plan/step_size.h"

namespace chaosmap {
namespace {

/// For all the rungs together. It is enough to confirm 1000 s of the default pendulum.
constexpr double most_finer_steps = 150'000;
/// A step of rk8 in f64x2 takes about as long as so many of RK4 in f64.
constexpr std::int64_t cost_of_finer_step = 16;

/// Finer runs continue past the tolerance, until the findings have these relative errors.
constexpr double wanted_time_error = 1e-6;
constexpr double wanted_spectrum_error = 2e-4;
/// Two runs can agree in digits that rounding has spoilt in both.
constexpr double least_time_error = 1e-13;
constexpr double least_spectrum_error = 1e-7;

/// A larger system gets fewer steps, as each takes longer and carries more tangents.
double affordable_steps(const TracePlan& plan) {
  Experiment alone = plan.experiment;
  alone.map = MapKind::energy_error;
  const double size =
      plan.system->kernels().cost(alone).time * static_cast<double>(plan.readout->start.size());
  return most_finer_steps / std::max(size / 24, 1.0);
}

/// The whole ladder above the plan's run, as `refine` would take a map of this kind up it.
Ladder ladder_above(const TracePlan& plan, MapKind map) {
  Plan refined = plan;
  refined.recipe = plan.recipe.blank();
  refined.recipe.set("refine", "true");
  refined.recipe.set("tolerance", plan.recipe.text("tolerance"));
  refined.recipe.set("tolerance-floor", "0");  // Even a small exponent is printed to its digits.
  Experiment& experiment = refined.experiment;
  experiment.map = map;
  // No rung runs for longer than this, so none need be lost to the limit on a run's steps.
  experiment.t_max = std::min(experiment.t_max, 4 * most_finer_steps * safer_step(refined));
  resolve_ladder(refined, false);
  return refined.ladder;
}

/// The kind of map whose ladder is used. No finer run could confirm a map of the energy error.
MapKind checked_map(const TracePlan& plan) {
  return plan.pixel && plan.experiment.map != MapKind::energy_error ? plan.experiment.map
                                                                    : MapKind::divergence;
}

TracePlan ending_at(TracePlan plan, double t_max) {
  plan.experiment.t_max = t_max;
  return plan;
}

/// A trajectory that gathers its spectrum as it goes.
class Motion {
 public:
  explicit Motion(const TracePlan& plan)
      : trajectory_(plan.trajectory()), spectrum_(*trajectory_, plan.experiment.transient) {}

  double next_time() const { return trajectory_->next_time(); }
  std::vector<double> exponents() const { return spectrum_.exponents(); }

  /// For times that never decrease.
  Moment at(double t, const Progress& progress) {
    while (!trajectory_->at_end() && next_time() <= t) {
      if (progress.cancelled) throw Interrupted();
      const Moment before = trajectory_->now();
      trajectory_->advance();
      spectrum_.advance(before);
    }
    return trajectory_->now().t < t ? trajectory_->peek(t) : trajectory_->now();
  }

 private:
  std::unique_ptr<Trajectory> trajectory_;
  Spectrum spectrum_;
};

/// Measures coordinates against the widest swing so far, up to a radian for angles, and rates
/// against the fastest. So no unit enters, and a small swing is held to the same share as a large
/// one.
class MotionTolerance {
 public:
  MotionTolerance(const Schema& schema, double share) : schema_(schema), share_(share) {}

  /// Call it for each time in turn.
  bool holds(const Moment& moment, const Moment& finer) {
    if (moment.errors.failed() || finer.errors.failed()) return false;
    Gaps apart;
    for (int i = 0; i < std::ssize(finer.own); ++i) {
      const bool is_angle = schema_.quantity(i).is_angle();
      largest_.include(finer.own[i], {}, is_angle);
      apart.include(moment.own[i], finer.own[i], is_angle);
    }
    return apart.angle <= share_ * std::min(largest_.angle, 1.0) &&
           apart.position <= share_ * largest_.position && apart.rate <= share_ * largest_.rate;
  }

 private:
  struct Gaps {
    double angle = 0, position = 0, rate = 0;

    void include(const Coordinate& a, const Coordinate& b, bool is_angle) {
      if (is_angle) angle = std::max(angle, std::hypot(a.sin - b.sin, a.cos - b.cos));
      if (!is_angle) position = std::max(position, std::abs(a.value - b.value));
      rate = std::max(rate, std::abs(a.rate - b.rate));
    }
  };

  const Schema& schema_;
  double share_;
  Gaps largest_;
};

/// One finding that a map could hold, while finer runs try to confirm it.
struct Finding {
  MapKind map;
  MapValue own;
  std::optional<Confirmed<Outcome>> answer;

  bool is_event() const { return traits_of(map).times_an_event; }
  bool is_settled() const {
    return answer && (!is_event() || answer->error <= wanted_time_error * answer->value.value);
  }
};

double largest_of(const std::vector<double>& exponents) {
  return std::max(std::abs(exponents.front()), std::abs(exponents.back()));
}

class TraceChecker {
 public:
  TraceChecker(const TracePlan& plan, const Findings& own, Backend& backend, Progress& progress)
      : plan_(plan),
        own_(own),
        backend_(backend),
        progress_(progress),
        t_max_(plan.experiment.t_max),
        check_{.tolerance = plan.recipe.number("tolerance")},
        coarser_(plan),
        finer_(plan),
        steps_left_(affordable_steps(plan)) {
    questions_ = {{MapKind::flip, own.flip},
                  {MapKind::event, own.event},
                  {MapKind::divergence, own.divergence}};
    std::erase_if(questions_,
                  [](const Finding& q) { return q.own.status == Status::not_computed; });
    const MapKind map = checked_map(plan);
    if (own.pixel && !holds_times(map)) questions_.push_back({map, *own.pixel});
    for (Finding& question : questions_) {
      // `never` is proved by the energy bound, so it needs no finer run.
      if (question.own.status == Status::never) question.answer = {question.own, 0, true};
    }
  }

  TraceCheck run() {
    const std::vector<Experiment> rungs = ladder_above(plan_, checked_map(plan_)).rungs;
    for (std::size_t rung = 0; rung < rungs.size() && steps_left_ >= 1; ++rung) {
      coarser_ = finer_;
      finer_.take_method_of(rungs[rung]);
      const double affordable = std::min(t_max_, steps_left_ * rungs[rung].dt);
      seconds_paid_ = 0;
      if (needs_motion(rung, affordable)) compare_motions(rung, affordable);
      for (Finding& question : questions_) {
        if (!question.is_settled()) ask(question, std::min(reach_, affordable));
      }
    }

    check_.flip = answer_for(MapKind::flip);
    check_.event = answer_for(MapKind::event);
    check_.divergence = answer_for(MapKind::divergence);
    check_.confirms_pixel =
        own_.pixel && std::ranges::any_of(questions_, [&](const Finding& q) {
          return q.map == plan_.experiment.map && q.answer && q.answer->matches_own;
        });
    return check_;
  }

 private:
  std::optional<Confirmed<Outcome>> answer_for(MapKind map) const {
    const auto question = std::ranges::find(questions_, map, &Finding::map);
    return question != questions_.end() ? question->answer : std::nullopt;
  }

  bool needs_motion(std::size_t rung, double affordable) const {
    const auto lacks_time = [](const Finding& q) { return q.is_event() && !q.answer; };
    if (rung == 0) return true;
    if (affordable > reach_ && std::ranges::any_of(questions_, lacks_time)) return true;

    const auto& spectrum = check_.spectrum;
    if (spectrum && spectrum->error <= wanted_spectrum_error * largest_of(spectrum->value)) {
      return false;
    }
    // The spectrum needs the whole motion. Against chaos, each rung doubles the cost to gain only a
    // few seconds, so the later ones are tried only if the end is near.
    return affordable == t_max_ && (rung == 1 || reach_ >= 0.75 * t_max_);
  }

  /// Runs the two side by side, until they part.
  void compare_motions(std::size_t rung, double horizon) {
    Motion coarser(ending_at(coarser_, horizon));
    Motion finer(ending_at(finer_, horizon));
    MotionTolerance tolerance(*plan_.recipe.schema(), check_.tolerance);
    double until = 0;
    while (until < horizon) {
      const double t = std::max(coarser.next_time(), finer.next_time());
      charge_steps_until(t);
      if (!tolerance.holds(coarser.at(t, progress_), finer.at(t, progress_))) break;
      until = t;
    }

    if (rung == 0) {
      check_.until = until;
      check_.cut_short = until == horizon && horizon < t_max_;
    } else if (until > reach_) {
      check_.longest = {coarser_.experiment, until};
    }
    reach_ = std::max(reach_, until);
    if (until == t_max_) compare_spectra(coarser.exponents(), finer.exponents());
  }

  void compare_spectra(const std::vector<double>& coarser, const std::vector<double>& finer) {
    const Ladder ladder = ladder_above(plan_, MapKind::lyapunov);
    const auto agree = [&](double a, double b) { return ladder.agree(a, b); };
    check_.spectrum.reset();
    if (!std::ranges::equal(coarser, finer, agree)) return;
    // An exponent is the logarithm of a double, divided by a time that may be tiny.
    double error =
        least_spectrum_error * largest_of(finer) + 1e-15 / (t_max_ - plan_.experiment.transient);
    for (std::size_t i = 0; i < finer.size(); ++i) {
      error = std::max(error, std::abs(coarser[i] - finer[i]));
    }
    check_.spectrum = {finer, error, std::ranges::equal(own_.spectrum, finer, agree)};
  }

  /// Looks no further than `horizon`: once two motions have parted, they agree only by chance.
  void ask(Finding& question, double horizon) {
    if (horizon == 0 || (horizon < t_max_ && !question.is_event())) return;
    const auto outcome_for = [&](const TracePlan& plan) {
      MapValue outcome = outcome_of(ending_at(plan, horizon), question.map, backend_, progress_);
      if (progress_.cancelled) throw Interrupted();
      return outcome;
    };
    const MapValue finer = outcome_for(finer_);
    // The steps to a label are those to its event, whose time is asked too.
    if (!traits_of(question.map).has_labels) {
      charge_steps_until(question.is_event() ? std::fmin(finer.value, horizon) : horizon);
    }
    if (finer.status == Status::not_yet && horizon < t_max_) return;

    const MapValue coarser = outcome_for(coarser_);
    const Ladder ladder = ladder_above(plan_, question.map);
    question.answer.reset();
    const auto agrees = [&](const MapValue& other) {
      return std::ranges::equal(other.channels, finer.channels,
                                [&](double a, double b) { return ladder.agree(a, b); });
    };
    if (!agrees(coarser)) return;
    const double error = std::isinf(finer.value)
                             ? 0
                             : std::max(std::abs(coarser.value - finer.value),
                                        least_time_error * std::abs(finer.value));
    question.answer = {finer, error, agrees(question.own)};
  }

  /// Charges the budget for this rung's steps up to `t`. Only a rung's longest run counts.
  void charge_steps_until(double t) {
    if (t <= seconds_paid_) return;
    const double steps = (t - std::exchange(seconds_paid_, t)) / finer_.experiment.dt;
    steps_left_ -= steps;
    progress_.finished += std::floor(cost_of_finer_step * steps);
  }

  const TracePlan& plan_;
  const Findings& own_;
  Backend& backend_;
  Progress& progress_;
  double t_max_;
  TraceCheck check_;
  std::vector<Finding> questions_;  ///< The times of events, and perhaps the pixel's value.
  TracePlan coarser_, finer_;
  double reach_ = 0;  ///< The latest time to which the motions of any two runs have agreed.
  double steps_left_;
  double seconds_paid_ = 0;  ///< Of the present rung.
};

}  // namespace

TraceCheck check_trace(const TracePlan& plan, const Findings& own, Backend& backend,
                       Progress& progress) {
  return TraceChecker(plan, own, backend, progress).run();
}

std::int64_t most_check_work(const TracePlan& plan) {
  double steps = 0;
  for (const Experiment& rung : ladder_above(plan, checked_map(plan)).rungs) {
    steps += plan.experiment.t_max / rung.dt;
  }
  return cost_of_finer_step * std::llround(std::min(steps, affordable_steps(plan)) + 1);
}

}  // namespace chaosmap
