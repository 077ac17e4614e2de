#include "features/fraction/study.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <numeric>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "base/parallel.h"
#include "output/source.h"
#include "plan/cost.h"
#include "system/lagrangian/model.h"
#include "system/lagrangian/pace.h"

namespace chaosmap::fraction {
namespace {

/// The map holds the logarithm of SALI, and that is exactly -8 where a run stopped early.
constexpr double chaotic_value = -8, regular_value = -4;

Recipe unresolved(Recipe recipe) {
  recipe.set_resolved_for("");  // What `auto` became for a map need not suit these starts.
  return recipe;
}

std::shared_ptr<const lagrangian::Model> flow_of(const Recipe& recipe, const Scope& scope) {
  const SystemTable* const table = recipe.schema()->table();
  if (table != nullptr && !table->constraints.empty()) {
    throw BadInput(
        "fraction cannot sample a system with constraints; write it in coordinates that "
        "need none");
  }
  const std::shared_ptr<const System> system = recipe.schema()->system().make(recipe, scope);
  if (const SystemTraits traits = system->traits(); !traits.conserves_energy()) {
    throw BadInput(
        fmt::format("fraction needs the energy to be conserved, and {} changes it; turn that off, "
                    "or use render "
                    "--map lyapunov",
                    traits.damped ? "friction" : fmt::format("the drive ({})", traits.drive)));
  }
  return system->model()->from_states();
}

void add_values(std::span<const double> values, Row& row) {
  for (const double value : values) {
    if (std::isnan(value)) {
      ++row.failed;
    } else if (value <= chaotic_value) {
      ++row.chaotic;
    } else {
      ++(value < regular_value ? row.undecided : row.regular);
    }
  }
}

}  // namespace

Study::Study(Recipe recipe, const Options& options)
    : recipe_(unresolved(std::move(recipe))),
      scope_{.map = MapKind::sali, .corners = {start_of(recipe_)}},
      flow_(flow_of(recipe_, scope_)),
      sampling_(sampling_of(recipe_, options)),
      landscape_(flow_->equations, ranges_of(recipe_, options)),
      plan_(plan_for(surface_at(std::ranges::max(sampling_.energies)))) {
  // The highest energy needs most steps, and the lowest may be below rest.
  if (sampling_.energies.size() > 1) surface_at(std::ranges::min(sampling_.energies));
  for (const char* check : {"verify", "refine"}) {
    if (!recipe_.flag(check)) continue;
    plan_.warnings.push_back(
        fmt::format("{} is ignored: to check the result, run again with a smaller --dt", check));
  }
  if (options.figure) figure_.emplace(*options.figure, look_of(recipe_));
}

/// `first` must begin a block.
StartTable Study::starts_on(const Surface& surface, std::int64_t first, std::int64_t count) const {
  const std::size_t size = 2 * landscape_.ranges.size();
  StartTable table{scope_.corners.front(), std::vector<std::int32_t>(size), {}, count};
  std::iota(table.quantities.begin(), table.quantities.end(), 0);
  const std::int64_t blocks = (count + Surface::block_size - 1) / Surface::block_size;
  table.rows.resize(blocks * Surface::block_size * size);
  parallel_for(blocks, [&](std::int64_t block) {
    std::size_t next = block * Surface::block_size * size;
    for (const Phase& state : surface.block(first / Surface::block_size + block)) {
      for (const double part : state) table.rows[next++] = {part};
    }
  });
  return table;
}

Plan Study::plan_for(const Surface& surface) const {
  const auto natural_step = [&](const System& /*system*/) {
    const StartTable table = starts_on(surface, 0, Scope::sample_size);
    std::vector<Start> sample(table.count);
    for (std::int64_t i = 0; i < table.count; ++i) sample[i] = start_at(table.starts(), i);
    // That pace suits a motion's quickest moments. A regular orbit may be as quick all the time,
    // and would lose its energy.
    return pace_of(flow_->motion, sample, MapKind::sali, recipe_.number("t-max")).step / 2;
  };
  Plan plan = resolve(recipe_, scope_, {.cheapest = Precision::f64, .natural_step = natural_step});
  plan.experiment.least_sali = chaotic_sali;
  return plan;
}

Cost Study::cost() const {
  return {.wider = cost_of(*flow_, plan_.experiment) * static_cast<double>(sampling_.starts())};
}

std::string Study::chief_cost() const {
  std::vector<CostFactor> factors = cost_factors(plan_);
  factors.push_back(count_factor(plan_, fmt::format("--count {}", sampling_.count),
                                 static_cast<double>(sampling_.starts())));
  return chaosmap::chief_cost(factors);
}

Tally Study::count_starts(const Surface& surface, const Plan& plan, Row& row, Backend& backend,
                          Progress& progress) const {
  const std::int64_t batch =
      Surface::block_size * std::max<std::int64_t>(backend.min_batch_size() / Surface::block_size,
                                                   std::int64_t{8} * team_threads());
  Tally tally;
  for (std::int64_t first = 0; first < sampling_.count; first += batch) {
    const StartTable table = starts_on(surface, first, std::min(batch, sampling_.count - first));
    std::vector<double> values(table.count);
    std::vector<Status> status(table.count);
    tally += backend.run({*flow_, plan.experiment, table.starts(), values, status}, progress);
    if (progress.cancelled) throw Interrupted();
    add_values(values, row);
  }
  return tally;
}

Report Study::run(Backend& backend, Progress& progress) {
  Report report{plan_, sampling_};
  std::map<std::int32_t, double> cuts;  // For a coordinate, the least energy that its range cuts.
  for (const double energy : sampling_.energies) {
    const Surface surface = surface_at(energy);
    const Plan plan = plan_for(surface);
    Row& row = report.rows.emplace_back(Row{.energy = energy, .dt = plan.experiment.dt});
    const Tally tally = count_starts(surface, plan, row, backend, progress);
    for (const std::string& warning : accuracy_warnings(plan, tally)) {
      report.warnings.push_back(fmt::format("at the energy {:g}, {}", energy, warning));
    }
    for (const std::int32_t coordinate : surface.cut_coordinates()) {
      double& least = cuts.try_emplace(coordinate, energy).first->second;
      least = std::min(least, energy);
    }
  }

  for (const auto& [coordinate, energy] : cuts) {
    report.warnings.push_back(
        fmt::format("the range of {} cuts the surface from the energy {:g} on, so the share is of "
                    "only the part "
                    "inside it; widen the range, unless the motion can escape",
                    recipe_.schema()->quantity(coordinate).plain_name(), energy));
  }
  const auto has_chaos = [](const Row& row) { return row.chaotic > 0; };
  if (landscape_.ranges.size() == 1 && std::ranges::any_of(report.rows, has_chaos)) {
    report.warnings.emplace_back(
        "a system of one coordinate is never chaotic, but there SALI falls as 1/t² on regular "
        "orbits too; use a shorter --t-max");
  }

  if (figure_) {
    figure_->write(figure_of(report));
    if (progress.cancelled) throw Interrupted();
    figure_->commit();
  }
  return report;
}

}  // namespace chaosmap::fraction
