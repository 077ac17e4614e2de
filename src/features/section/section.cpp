#include "features/section/section.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <deque>
#include <memory>
#include <numbers>
#include <string_view>
#include <utility>

#include "base/errors.h"
#include "base/wording.h"
#include "cpu/cpu_backend.h"
#include "graphics/look.h"
#include "output/results.h"
#include "plan/cost.h"
#include "plan/precision.h"
#include "plan/step_size.h"
#include "system/lagrangian/readings.h"
#include "system/lagrangian/runner.h"

namespace chaosmap {
namespace {

using lagrangian::Orbit;
using lagrangian::Runner;

/// The share of the progress that following the orbits takes. The rest is for the table.
constexpr double share_of_following = 0.9;

/// A crossing's time, coordinates and rates.
std::int64_t numbers_each(const Plan& plan) { return plan.experiment.state_size + 1; }

/// Works out a trace's columns at each crossing, and after them its dot.
class CrossingReader {
 public:
  explicit CrossingReader(const SectionPlan& plan)
      : plan_(plan),
        model_(plan.system->model()),
        runner_(
            record_readings(model_->equations,
                            [&](lagrangian::Evaluator& evaluate) { return readings(evaluate); }),
            true) {}

  std::vector<Runner::Words> read(const Start& start, std::span<const double> crossings) const {
    const std::int64_t each = numbers_each(plan_);
    std::vector inputs(crossings.size() / each, release_inputs(model_->equations, start));
    for (auto state = crossings.begin(); Runner::Words& words : inputs) {
      words.insert(words.end(), state, state + each);
      state += each;
    }
    return runner_.run(inputs);
  }

  Point dot_of(const Start& start, const Runner::Words& readings) const {
    const auto along = [&](const SectionAxis& axis, double value) {
      if (axis.is_parameter && axis.quantity) return start[*axis.quantity].hi;
      return axis.is_angle ? std::remainder(value, 2 * std::numbers::pi) : value;
    };
    return {along(plan_.shown[0], readings[readings.size() - 2]),
            along(plan_.shown[1], readings.back())};
  }

 private:
  std::vector<tape::Real> readings(lagrangian::Evaluator& evaluate) const {
    const Readout& readout = *plan_.readout;
    const auto value_of = [&](std::string_view name) {
      if (!readout.sums.contains(name)) return reading_of(*model_, evaluate, name);
      tape::Real sum(0);
      for (const std::string_view term : readout.sums.at(name)) {
        sum = sum + reading_of(*model_, evaluate, term);
      }
      return sum;
    };
    std::vector<tape::Real> values;
    values.reserve(readout.columns.size() + plan_.shown.size());
    for (const std::string_view name : readout.columns) values.push_back(value_of(name));
    for (const SectionAxis& axis : plan_.shown) {
      values.push_back(axis.is_parameter ? tape::Real(0) : value_of(axis.name));
    }
    return values;
  }

  const SectionPlan& plan_;
  std::shared_ptr<const lagrangian::Model> model_;
  Runner runner_;
};

void check_crossings(const Plan& plan, double crossings) {
  const std::int64_t most = max_section_numbers / numbers_each(plan);
  if (crossings <= static_cast<double>(most)) return;
  throw BadInput(fmt::format(
      "there would be about {} crossings, and the limit for this {} is {}; use fewer --orbits, a "
      "shorter --t-max or a longer --transient",
      text_above(crossings, static_cast<double>(most)), plan.system_noun(), most));
}

std::string orbits_text(std::int64_t some, const SectionPlan& plan) {
  if (plan.starts.size() == 1) return "the orbit";
  return fmt::format("{} of the {} orbits", some, plan.starts.size());
}

std::vector<std::string> warnings_of(const SectionPlan& plan, const SectionReport& report) {
  std::vector<std::string> warnings;
  if (!report.failures.empty()) {
    const auto [orbit, after] =
        std::ranges::min(report.failures, {}, &SectionReport::Failure::after);
    warnings.push_back(fmt::format(
        "{} ran away or broke down{} after t = {:g} s, and the table has the crossings until then; "
        "if no motion can escape, use --dt {:g}",
        orbits_text(std::ssize(report.failures), plan),
        plan.starts.size() > 1 ? fmt::format(", first orbit {}", orbit) : "", after,
        safer_step(plan)));
  }
  if (report.crossings == 0 && report.idle > 0) {
    warnings.push_back(
        fmt::format("from {:g} to {:g} s there is no crossing {}; give a longer --t-max, another "
                    "--at or another start",
                    plan.experiment.transient, plan.experiment.t_max, plan.where));
  }
  if (report.error > drift_threshold) {
    warnings.push_back(fmt::format("{} drifted by {:.2g} {}", plan.system->traits().invariants,
                                   report.error, step_advice(plan)));
  }
  return warnings;
}

SectionReport report_of(const SectionPlan& plan, std::span<const Orbit> orbits) {
  SectionReport report;
  for (std::int64_t i = 0; const Orbit& orbit : orbits) {
    report.crossings += std::ssize(orbit.crossings) / numbers_each(plan);
    if (orbit.failed_after) {
      report.failures.push_back({i, *orbit.failed_after});
    } else {
      report.idle += orbit.crossings.empty() ? 1 : 0;
      report.error = std::max(report.error, orbit.error);
    }
    ++i;
  }
  report.warnings = warnings_of(plan, report);
  return report;
}

}  // namespace

Section::Section(const Recipe& recipe, const SectionOptions& options)
    : plan_(plan_section(recipe, options)), columns_{"orbit"} {
  columns_.insert(columns_.end(), plan_.readout->columns.begin(), plan_.readout->columns.end());
  for (const SectionAxis& side : plan_.window) {
    if (!side.is_parameter || !side.quantity || side.name == "energy") continue;
    columns_.push_back(side.name);
    parameters_.push_back(*side.quantity);
  }
  if (std::ranges::count(columns_, "orbit") > 1) {
    throw BadInput("a section's first column is called orbit; give the system's another name");
  }
  double periods = 0;
  for (const double period : plan_.periods) {
    periods += std::floor((plan_.experiment.t_max - plan_.experiment.transient) / period);
    if (plan_.experiment.t_max / period <= max_steps) continue;
    throw InvalidSetting(
        "at", "period",
        fmt::format("the drive's period is {:g} s, and t-max may be at most {:g} of them", period,
                    max_steps));
  }
  check_crossings(plan_, periods);

  if (options.figure) figure_file_.emplace(*options.figure, look_of(plan_.recipe));
  if (!options.csv) return;
  table_.emplace(*options.csv, options.figure, "section", [&](std::string_view header) {
    // What follows the coordinates and the rates differs with the settings.
    const auto known = std::span(columns_).first(1 + numbers_each(plan_));
    return header.starts_with(fmt::format("{},", fmt::join(known, ",")));
  });
}

Cost Section::cost() const {
  const double cost =
      cost_of(*plan_.system->model(), plan_.experiment) * static_cast<double>(plan_.starts.size());
  return plan_.experiment.precision == Precision::f32 ? Cost{cost, 0} : Cost{0, cost};
}

std::string Section::chief_cost() const {
  std::vector<CostFactor> factors = cost_factors(plan_);
  // A usual section has about a hundred.
  factors.push_back({static_cast<double>(plan_.starts.size()) / 100,
                     fmt::format("there are {} orbits", plan_.starts.size())});
  return chaosmap::chief_cost(factors);
}

bool Section::is_small() const { return plan_.starts.size() < 4096; }

SectionReport Section::run(Backends backends, Progress& progress, HeldSection* held) {
  std::vector<Orbit> orbits = follow(backends, progress);
  SectionReport report = report_of(plan_, orbits);
  if (held != nullptr) {
    const std::int64_t cells = report.crossings * std::ssize(columns_);
    check_memory(cells * std::int64_t{sizeof(double)}, "use fewer orbits, or a shorter t-max");
    held->cells.reserve(cells);
  }
  if (table_ || figure_file_ || held != nullptr) {
    SectionDots dots = tabulate(orbits, progress, held);
    hide_escapes(plan_, orbits, dots);
    for (std::size_t i = 0; held != nullptr && i < dots.size(); ++i) {
      held->dots.insert(held->dots.end(), dots[i].begin(), dots[i].end());
    }
    if (figure_file_) figure_file_->write(section_figure(plan_, std::move(dots)));
  }
  progress.finished = work;

  if (table_) table_->finish();
  if (progress.cancelled) throw Interrupted();
  if (table_) table_->commit();
  if (figure_file_) figure_file_->commit();
  return report;
}

SectionReport Section::run(const Processor& processor, Progress& progress, HeldSection* held) {
  if (dynamic_cast<CpuBackend*>(processor.backend.get()) == nullptr) {
    return run(processor.backends(), progress, held);
  }
  std::deque<CpuBackend> threads;
  std::vector<Backend*> backends(processor.threads);
  for (Backend*& backend : backends) backend = &threads.emplace_back(processor.instruction_set, 1);
  return run(backends, progress, held);
}

std::vector<Orbit> Section::follow(Backends backends, Progress& progress) const {
  constexpr std::size_t least_group = 8;  // A thread is no quicker with fewer orbits.
  backends = backends.first(std::min(backends.size(), 1 + (plan_.starts.size() - 1) / least_group));
  lagrangian::Orbits orbits(plan_.system->model(), plan_.experiment, plan_.starts, plan_.varied(),
                            plan_.surface, plan_.periods, backends.size());
  const std::int64_t enough_to_tell = max_section_numbers / numbers_each(plan_) / 16;
  run_on_all(backends, progress, [&](Backend& backend) {
    const auto group =
        static_cast<std::size_t>(std::ranges::find(backends, &backend) - backends.begin());
    if (orbits.is_done(group)) return false;
    progress.finished += work * share_of_following * orbits.advance(group, backend, progress);
    if (orbits.crossings() > enough_to_tell) check_crossings(plan_, orbits.expected_crossings());
    return true;
  });
  if (progress.cancelled) throw Interrupted();
  return orbits.take();
}

SectionDots Section::tabulate(std::span<Orbit> orbits, Progress& progress, HeldSection* held) {
  const CrossingReader reader(plan_);
  const std::size_t block = 1024 * numbers_each(plan_);
  if (table_) table_->write(fmt::format("{}\n", fmt::join(columns_, ",")));
  SectionDots dots(orbits.size());
  std::vector<double> row;
  for (std::size_t i = 0; i < orbits.size(); ++i) {
    const Start& start = plan_.starts[i];
    const std::vector<double> crossings = std::exchange(orbits[i].crossings, {});
    for (std::span<const double> rest = crossings; !rest.empty();) {
      if (progress.cancelled) throw Interrupted();
      const std::span<const double> part = rest.first(std::min(block, rest.size()));
      rest = rest.subspan(part.size());
      for (const Runner::Words& readings : reader.read(start, part)) {
        dots[i].push_back(reader.dot_of(start, readings));
        row.assign(1, static_cast<double>(i));
        row.insert(row.end(), readings.begin(), readings.end() - 2);
        for (const std::int32_t quantity : parameters_) row.push_back(start[quantity].hi);
        if (table_) table_->write_row(row);
        if (held != nullptr) held->cells.insert(held->cells.end(), row.begin(), row.end());
      }
    }
    progress.finished += work * (1 - share_of_following) / static_cast<double>(orbits.size());
  }
  return dots;
}

std::string summary_of(const SectionPlan& plan, const SectionReport& report) {
  std::string text;
  const auto add = [&](std::string_view label, const std::string& finding) {
    text += fmt::format("{:14}{}\n", label, finding);
  };
  add("section", plan.where);
  add("integration",
      fmt::format("{}, to {:g} s", method_of(plan.experiment), plan.experiment.t_max));
  std::string orbits = fmt::to_string(plan.starts.size());
  if (!report.failures.empty())
    orbits += fmt::format(", {} ran away or broke down", report.failures.size());
  if (report.idle > 0) orbits += fmt::format(", {} never crossed", report.idle);
  add("orbits", orbits);
  add("crossings", fmt::format("{} after {:g} s", report.crossings, plan.experiment.transient));
  if (plan.system->traits().conserves_energy() && report.failures.size() < plan.starts.size()) {
    add("energy error", fmt::format("{:.2g} at worst", report.error));
  }
  return text;
}

}  // namespace chaosmap
