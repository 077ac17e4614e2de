#include "features/render/reuse.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <string_view>

#include "base/errors.h"
#include "base/threads.h"
#include "compute/chunks.h"
#include "compute/drift.h"
#include "compute/spot_check.h"
#include "compute/store_header.h"
#include "cpu/cpu_backend.h"
#include "recipe/toml.h"

namespace chaosmap {
namespace {

[[noreturn]] void refuse_reuse(const Store& store, std::string_view why) {
  throw InvalidSetting("reuse", store.path().string(), why);
}

Store open_to_reuse(const std::filesystem::path& path) {
  if (std::filesystem::is_regular_file(path)) {
    throw InvalidSetting("reuse", path.string(),
                         "is a file; name a store, which render writes with --data DIR.zarr");
  }
  return Store::open(path);
}

MapPlan stored_plan(const Store& store, const SharedSchema& schema) {
  const std::string origin = store.path().string();
  MapPlan plan = make_plan(parse_recipe(store.header().recipe, origin, schema));
  check_shape(plan, store.header(), store.path());
  if (!traits_of(plan.experiment.map).times_an_event) {
    refuse_reuse(store, fmt::format("its map, {}, is read at t-max, so no value stands at a later "
                                    "one; give the store to --recipe instead",
                                    plan.recipe.text("map")));
  }
  CpuBackend cpu(instruction_sets().front(), 1);
  if (arithmetic_of(plan, cpu) != store.header().arithmetic) {
    refuse_reuse(store,
                 "was written by a build whose arithmetic differs; use that build, or give the "
                 "store to --recipe instead");
  }
  return plan;
}

/// The plan's own experiment, and those that check it.
std::vector<Experiment> experiments_of(const Plan& plan) {
  std::vector<Experiment> experiments = plan.ladder.rungs;
  experiments.push_back(plan.experiment);
  return experiments;
}

bool take_the_same_steps(const Experiment& earlier, Experiment later) {
  const double step = Schedule::step_of(later);
  later.t_max = earlier.t_max;
  later.keeps_times = earlier.keeps_times;
  return later == earlier && step == Schedule::step_of(earlier);
}

/// A run's last step is cut short at t-max. An event in it is then searched for in a shorter span
/// than a later run would search, which changes its bits, and may change which event it is.
double start_of_last_step(const Experiment& experiment) {
  const Schedule schedule(experiment);
  return schedule.whole_steps * schedule.dt * (1 - 0x1p-20);  // A time may be rounded to f32.
}

/// A store does not say when a finer run found each label, so none stands if any could be from a
/// shortened step.
bool labels_stand(const Experiment& experiment) {
  const Schedule schedule(experiment);
  if (std::abs(schedule.last_step - 1) < 1e-9) return true;
  // Under a drive, a motion settles only at the end of a period.
  return experiment.period > 0 &&
         (schedule.whole_steps + 1) % std::llround(experiment.period / schedule.dt) != 0;
}

std::string flag_to_keep(const Difference& difference) {
  return difference.setting == "attractors" ? "--attractors with the list in its recipe"
                                            : flag_text(difference.setting, difference.there);
}

}  // namespace

Recipe recipe_to_reuse(const std::filesystem::path& store, const Recipe& given) {
  const Store opened = open_to_reuse(store);
  const std::string& text = opened.header().recipe;
  if (given.schema()->table() != nullptr && !is_for_system(text, store.string(), *given.schema())) {
    refuse_reuse(opened, "holds a map of another system; it has its own, so leave out --system");
  }
  Recipe recipe = parse_recipe(text, store.string(), given.schema());
  recipe.override_with(given);
  return recipe;
}

class Reuse::Filter final : public TileBackend {
 public:
  Filter(Reuse& reuse, Backend& backend) : reuse_(reuse), backend_(backend) {}

  Work run_tile(const TileJob& job, Progress& progress) override {
    job.result.tile.reset(job.region, job.plan.verifies(), job.plan.has_single_values(),
                          job.plan.experiment.channels());
    Work work = reuse_.complete(job.plan, job.result.tile, backend_, progress);
    if (!progress.cancelled) encode_tile(job);
    return work;
  }

  Tally run(const Batch& batch, Progress& progress) override {
    return backend_.run(batch, progress);
  }
  std::string description() const override { return backend_.description(); }
  /// Few of a tile's samples need computing, so a tile must be larger to keep the back end busy.
  std::int64_t min_batch_size() const override { return 8 * backend_.min_batch_size(); }
  int encoding_threads() const override { return team_threads(); }

 private:
  Reuse& reuse_;
  Backend& backend_;
};

Reuse::Reuse(const std::filesystem::path& store, const MapPlan& plan)
    : name_(quote(store.string())),
      store_(open_to_reuse(store)),
      stored_(stored_plan(store_, plan.recipe.schema())),
      drift_(store_.drift().value_or(Drift())) {
  std::vector<std::string> given;
  std::vector<std::string> automatic;
  std::vector<std::string> flags;
  for (const Difference& difference : differences(stored_.recipe, plan)) {
    if (difference.setting == "t-max") continue;
    if (plan.recipe.is_auto(difference.setting)) {
      automatic.emplace_back(difference.setting);
      flags.push_back(flag_to_keep(difference));
    } else {
      given.push_back(difference.phrase());
    }
  }
  if (!given.empty()) {
    refuse_reuse(store_, fmt::format("holds another map: {}; only t-max and the picture may change",
                                     fmt::join(given, ", ")));
  }
  if (plan.experiment.t_max <= stored_.experiment.t_max) {
    refuse_reuse(store_, fmt::format("already reaches {:g} s; give a later --t-max",
                                     stored_.experiment.t_max));
  }
  if (automatic.empty()) {
    find_what_stands(plan);
    return;
  }
  warnings_.push_back(fmt::format(
      "for {:g} s, auto chooses {} otherwise than in {}, so every sample is computed "
      "again; to keep the store's work, give {}",
      plan.experiment.t_max, fmt::join(automatic, " and "), name_, fmt::join(flags, " and ")));
}

void Reuse::find_what_stands(const MapPlan& plan) {
  const std::vector<Experiment> earlier = experiments_of(stored_);
  has_same_method_ = std::ranges::equal(earlier, experiments_of(plan), take_the_same_steps);
  std::string_view obstacle;
  if (!has_same_method_) {
    obstacle = "took other steps than this t-max takes";
  } else if (plan.ladder.refines) {
    // Two runs that differed only in that one had passed t-max may now agree, and end the ladder.
    obstacle = "is refined, and does not record the coarser runs that led to each value";
  } else if (holds_times(plan.experiment.map)) {
    values_stand_below_ = HUGE_VAL;
    for (const Experiment& experiment : earlier) {
      values_stand_below_ = std::min(values_stand_below_, start_of_last_step(experiment));
    }
    // The finer run's time is not stored, but is within the tolerance of one that it confirmed.
    if (plan.verifies()) values_stand_below_ *= 1 - plan.ladder.tolerance;
  } else if (std::ranges::all_of(earlier, labels_stand)) {
    // A time may be estimated from the end of the drive's period in which it lies.
    values_stand_below_ = plan.experiment.has_times()
                              ? start_of_last_step(stored_.experiment) - stored_.experiment.period
                              : HUGE_VAL;
  } else {
    obstacle =
        "ends within a step, and does not record which labels were found in that one; a t-max "
        "that is a whole number of steps avoids this";
  }
  if (obstacle.empty()) return;
  warnings_.push_back(fmt::format("values are computed again, since {} {}", name_, obstacle));
}

/// A failure does not stand, since it may have been judged at t-max.
bool Reuse::stands(const Tile& tile, std::int64_t sample) const {
  if (!tile.confirmed.empty() && tile.confirmed[sample] == 0) return false;
  const Status status = tile.status[sample];
  if (status == Status::value) {  // The last channel has the time, if any does.
    return tile.values()[(sample + 1) * tile.channels - 1] < values_stand_below_;
  }
  return status == Status::never || status == Status::forbidden;
}

Work Reuse::complete(const MapPlan& plan, Tile& tile, Backend& backend, Progress& progress) {
  // A chunk of the first release does not say where it belongs.
  read_tile(store_, tile, [&](const Region& region, const Band& chunk) {
    return !store_.header().stamp.empty() || passes_spot_check(stored_, region, chunk);
  });
  const std::int64_t samples = tile.region.samples();
  std::vector<std::int64_t> open;
  for (std::int64_t i = 0; i < samples; ++i) {
    if (!stands(tile, i)) open.push_back(i);
  }

  // The open samples take all the time, so they stand for the others in the progress.
  const std::int64_t each = samples / std::max<std::int64_t>(std::ssize(open), 1);
  MapPlan weighted = plan;
  weighted.weight *= static_cast<double>(each);
  Tile row;
  Work work = compute_samples(weighted, tile.region, open, row, backend, progress);
  if (progress.cancelled) return work;
  progress.finished +=
      static_cast<double>((samples - each * std::ssize(open)) * plan.sample_weight()) * plan.weight;

  for (std::size_t i = 0; i < open.size(); ++i) {
    for (int channel = 0; channel < tile.channels; ++channel) {
      tile.values().set(open[i] * tile.channels + channel,
                        row.values()[i * row.channels + channel]);
    }
    tile.status[open[i]] = row.status[i];
    if (plan.verifies()) tile.confirmed[open[i]] = row.confirmed[i];
  }
  asked_ += samples;
  computed_ += std::ssize(open);

  // The store knows only what share drifted, and those may be among the open samples or not.
  Contents contents;
  contents.count(tile.band());
  Tally outcomes = with_drift(contents.outcomes, drift_);
  outcomes.drifted = std::max(outcomes.drifted, work.tally.drifted);
  work.tally = work_of(work.tally) + outcomes;
  return work;
}

std::vector<Backend*> Reuse::before(Backends backends) {
  if (!has_same_method_) return {backends.begin(), backends.end()};
  std::vector<Backend*> filters;
  for (Backend* const backend : backends) {
    filters.push_back(filters_.emplace_back(std::make_unique<Filter>(*this, *backend)).get());
  }
  return filters;
}

double Reuse::share_computed() const {
  if (!has_same_method_) return 1;
  return static_cast<double>(computed_) / static_cast<double>(std::max<std::int64_t>(asked_, 1));
}

}  // namespace chaosmap
