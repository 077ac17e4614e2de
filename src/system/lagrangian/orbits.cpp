#include "system/lagrangian/orbits.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <utility>

#include "base/errors.h"
#include "system/lagrangian/runner.h"

namespace chaosmap::lagrangian {
namespace {

/// The orbits of a group wait for the longest leg, so one that seldom crosses takes several.
constexpr double longest_leg = 1024;
/// A time that is within this share of t-max, or of the transient, counts as equal to it.
constexpr double time_slack = 1e-12;

class LegKernels final : public CompiledKernels {
 public:
  LegKernels(KernelCost cost, tape::CompiledTrial programs)
      : cost_(cost), programs_(std::make_shared<tape::CompiledTrial>(std::move(programs))) {}

  std::shared_ptr<const tape::CompiledTrial> trial(const Experiment& /*only*/) const override {
    return programs_;
  }
  KernelCost cost(const Experiment& /*only*/) const override { return cost_; }

 private:
  KernelCost cost_;
  std::shared_ptr<const tape::CompiledTrial> programs_;
};

}  // namespace

std::vector<double> drive_periods(const Model& model, std::span<const Start> starts) {
  if (!model.motion.has_clock()) return {};
  const std::shared_ptr<const Model> flow = model.from_states();
  const std::optional<Series>& period = flow->equations.period;
  if (!period) return {};
  tape::Function function(Precision::f64);
  function.output(Release(flow->equations, function).blank(*period).value);
  const Runner runner(function.program());
  std::vector<double> periods;
  periods.reserve(starts.size());
  for (const Start& start : starts) {
    periods.push_back(runner.run_one(release_inputs(flow->equations, start)).front());
  }
  return periods;
}

Surface surface_at(const Model& model, std::string_view name, const Wide& value) {
  const auto [kind, index] = model.definition->meaning_of(name).value_or(Meaning{});
  const Series sum =
      kind == Meaning::Kind::let ? model.equations.let[index] : Algebra::series_of(index);
  Surface surface{.value = F64x2(value)};
  for (const auto& [monomial, coefficient] : sum.terms()) {
    surface.coordinates.push_back({monomial.powers.front().atom, coefficient.hi < 0 ? -1 : 1});
  }
  return surface;
}

Orbits::Orbits(std::shared_ptr<const Model> model, const Experiment& experiment,
               std::span<const Start> starts, std::vector<std::int32_t> varied,
               const std::optional<Surface>& surface, std::vector<double> periods,
               std::size_t groups)
    : model_(std::move(model)),
      whole_(experiment),
      // A leg always ends by itself, long before this t-max.
      leg_experiment_{.map = MapKind::state,
                      .t_max = 2 * longest_leg * experiment.dt,
                      .dt = experiment.dt,
                      .precision = experiment.precision,
                      .integrator = experiment.integrator},
      leg_(std::make_shared<Leg>(model_->motion, leg_experiment_, surface)),
      starts_(starts),
      varied_(std::move(varied)),
      periods_(std::move(periods)),
      orbits_(starts.size()) {
  leg_experiment_.state_size = leg_->numbers() * leg_->words_each() + 1;
  tape::CompiledTrial programs = record_leg(model_->motion, leg_experiment_, leg_);
  StartTable table{starts.front(), varied_};
  for (int i = 0; i < 2 + leg_->numbers(); ++i) {
    table.quantities.push_back(static_cast<std::int32_t>(table.fixed.size()));
    table.fixed.emplace_back();
    programs.quantities.push_back(table.quantities.back());
  }
  kernels_ = std::make_unique<LegKernels>(model_->cost(experiment), std::move(programs));
  groups_.assign(groups, {.table = table});

  tape::Function function(Precision::f64);
  const Release release(model_->equations, function);
  for (const Number& coordinate : release.coordinates) function.output(coordinate.value);
  const Runner coordinates(function.program());
  for (std::int64_t i = 0; i < std::ssize(starts); ++i) {
    Place place{.orbit = i,
                .numbers = std::vector<Wide>(leg_->numbers()),
                .angles = coordinates.run_one(release_inputs(model_->equations, starts[i]))};
    if (!is_past_the_end(place)) groups_[i % groups].open.push_back(std::move(place));
  }
}

double Orbits::advance(std::size_t group, Backend& backend, Progress& progress) {
  auto& [open, table] = groups_[group];
  table.rows.clear();
  table.count = 0;
  for (Place& place : open) add_row(place, table);

  const auto channels = static_cast<std::size_t>(leg_experiment_.channels());
  std::vector<double> values(open.size() * channels);
  std::vector<Status> status(open.size());
  backend.run({*kernels_, leg_experiment_, table.starts(), values, status, 0}, progress);
  if (progress.cancelled) throw Interrupted();

  std::int64_t crossings = 0;
  double time = 0;
  double time_kept = 0;
  for (std::size_t i = 0; i < open.size(); ++i) {
    const double from = open[i].t.hi;
    if (take_result(open[i], std::span(values).subspan(i * channels, channels), status[i]))
      ++crossings;
    const double to = open[i].has_ended ? whole_.t_max : open[i].t.hi;
    time += to - from;
    time_kept += std::max(to, whole_.transient) - std::max(from, whole_.transient);
  }
  std::erase_if(open, [](const Place& place) { return place.has_ended; });
  time_kept_ += time_kept;
  crossings_ += crossings;
  return time / (whole_.t_max * static_cast<double>(starts_.size()));
}

double Orbits::expected_crossings() const {
  const auto so_far = static_cast<double>(crossings_);
  const double time = (whole_.t_max - whole_.transient) * static_cast<double>(starts_.size());
  return std::max(so_far, so_far * time / time_kept_);
}

Wide& Orbits::sum_of(Place& place, std::size_t sum) const {
  return place.numbers[model_->motion.first_of_clock() + sum];
}

/// The time at which a leg must end, if nothing ends it sooner.
F64x2 Orbits::goal_of(const Place& place) const {
  if (periods_.empty()) return F64x2(whole_.t_max);
  return F64x2(static_cast<double>(place.periods + 1)) * F64x2(periods_[place.orbit]);
}

F64x2 Orbits::steps_to_goal(const Place& place) const {
  return (goal_of(place) - place.t) / F64x2(whole_.dt);
}

bool Orbits::is_past_the_end(const Place& place) const {
  return place.t.hi >= whole_.t_max || goal_of(place).hi > whole_.t_max * (1 + time_slack);
}

void Orbits::add_row(Place& place, StartTable& table) const {
  const F64x2 steps = steps_to_goal(place);
  sum_of(place, Leg::steps_left) = steps.hi <= longest_leg ? wide_of(steps) : Wide{longest_leg};
  ++table.count;
  std::vector<Wide>& rows = table.rows;
  for (const std::int32_t quantity : varied_) rows.push_back(starts_[place.orbit][quantity]);
  rows.insert(rows.end(), {Wide{place.has_begun ? 1.0 : 0.0}, wide_of(place.t)});
  rows.insert(rows.end(), place.numbers.begin(), place.numbers.end());
}

bool Orbits::take_result(Place& place, std::span<const double> channels, Status status) {
  Orbit& orbit = orbits_[place.orbit];
  if (status != Status::value && status != Status::not_yet) {
    orbit.failed_after = place.t.hi;
    place.has_ended = true;
    return false;
  }
  const bool was_to_reach_goal = steps_to_goal(place).hi <= longest_leg;
  const F64x2 steps_given(sum_of(place, Leg::steps_left));
  for (auto word = channels.begin(); Wide& number : place.numbers) {
    number = {word[0], leg_->words_each() == 2 ? word[1] : 0};
    word += leg_->words_each();
  }
  orbit.error = std::max(orbit.error, channels.back());
  place.has_begun = true;

  const bool is_on_surface = periods_.empty() && status == Status::value;
  if (was_to_reach_goal && !is_on_surface) {
    place.t = goal_of(place);
  } else {
    place.t = place.t + (steps_given - F64x2(sum_of(place, Leg::steps_left))) * F64x2(whole_.dt);
  }
  if (is_on_surface) sum_of(place, Leg::height) = {};  // Or rounding could make it cross again.
  const bool ends_period = !periods_.empty() && was_to_reach_goal;
  if (ends_period) ++place.periods;

  const std::vector<double> state = state_at(place);
  const bool counts =
      (is_on_surface || ends_period) && place.t.hi > whole_.transient * (1 + time_slack);
  if (counts) orbit.crossings.insert(orbit.crossings.end(), state.begin(), state.end());
  place.has_ended = is_past_the_end(place);
  return counts;
}

/// It also moves what each unit vector has turned from the place's sums to its angles.
std::vector<double> Orbits::state_at(Place& place) const {
  constexpr double turn = 2 * std::numbers::pi;
  const Motion& motion = model_->motion;
  std::vector<double> state;
  state.reserve(2 * place.angles.size() + 1);
  auto part = place.numbers.begin();
  std::size_t sum = Leg::turned;
  for (std::int32_t i = 0; i < motion.count(); ++i) {
    double coordinate = (part++)->hi;
    if (motion.is_unit_vector(i)) {
      const double angle = std::atan2(coordinate, (part++)->hi);
      const double near = place.angles[i] + std::exchange(sum_of(place, sum++), {}).hi;
      coordinate = place.angles[i] = angle + turn * std::round((near - angle) / turn);
    }
    state.insert(state.end(), {coordinate, place.numbers[motion.first_rate() + i].hi});
  }
  state.push_back(place.t.hi);
  return state;
}

}  // namespace chaosmap::lagrangian
