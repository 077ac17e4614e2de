#include "system/lagrangian/pace.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include "system/lagrangian/events.h"
#include "system/lagrangian/release.h"
#include "system/lagrangian/runner.h"
#include "system/lagrangian/stepper.h"

namespace chaosmap::lagrangian {
namespace {

/// The error allowed in one step, as a share of the motion's size. It gives the default double
/// pendulum a step of 0.01 s.
constexpr double step_tolerance = 6e-5;
constexpr int pace_rounds = 300;
/// A start that needs steps this much shorter than it once did is falling into a singularity.
constexpr double collapse = 300;

/// A start that never moves is displaced by about this, so that the pace of its neighbours shows.
constexpr double offset_at_rest = 1e-4;

/// An error is compared with the size of its own group, since the groups have different units.
enum Group : std::size_t { unit_vectors, positions, rates, groups };

struct TrialStep {
  tape::Program release, step;
  std::ptrdiff_t state_words;
};

Group group_of(const Motion& motion, std::int32_t part) {
  const std::vector<std::int32_t>& sines = motion.unit_vectors();
  if (std::ranges::count(sines, part) + std::ranges::count(sines, part - 1) > 0)
    return unit_vectors;
  if (part < motion.first_rate()) return positions;
  return part < motion.first_of_clock() ? rates : groups;
}

/// `release` takes a Release's inputs, and an offset for the coordinates.
/// `step` takes a state and a length in seconds. It gives the state after two half steps, each
/// group's difference from one whole step, each group's size, and the events' clearance.
TrialStep record_trial_step(const Motion& motion, MapKind map) {
  const Experiment seconds{.map = map, .t_max = 1, .dt = 1, .precision = Precision::f64};
  Constants constants(motion.equations());
  const Stepper stepper(motion, seconds, 0, &constants);
  tape::Function once(Precision::f64);
  const State from = motion.read([&] { return once.input(); }, false);
  const Real share = once.input();
  once.output(motion.flattened(stepper.step(once, constants.evaluator(once), from, &share), false));

  tape::Function compare(Precision::f64);
  const State before = motion.read([&] { return compare.input(); }, false);
  const Real length = compare.input();
  const auto stepped = [&](std::vector<Real> state, double part) {
    state.push_back(length * Real(part));
    return compare.call(once, state);
  };
  const std::vector<Real> whole = stepped(motion.flattened(before, false), 1);
  const std::vector<Real> halves = stepped(stepped(motion.flattened(before, false), 0.5), 0.5);
  std::array<Real, groups + 1> errors{};
  std::array<Real, groups + 1> sizes{};
  for (std::int32_t i = 0; i < std::ssize(whole); ++i) {
    const Group group = group_of(motion, i);
    errors.at(group) = errors.at(group) + absolute(whole[i] - halves[i]);
    sizes.at(group) = greater(sizes.at(group), absolute(halves[i]));
  }
  compare.output(halves);
  compare.output(std::span(errors).first(groups));
  compare.output(std::span(sizes).first(groups));
  const LaneState after{motion.read([next = halves.begin()]() mutable { return *next++; }, false)};
  compare.output(
      has_own_events(motion.equations(), map)
          ? events_of(motion, seconds)->clearance({constants.evaluator(compare), after, after})
          : Real(1));

  tape::Function release(Precision::f64);
  Release start(motion.equations(), release);
  const Real offset = release.input();
  for (double weight = 1; Number& coordinate : start.coordinates) {
    coordinate.value = fma(offset, Real(weight), coordinate.value);
    weight *= -0.9;
  }
  const State first = motion.state_of(start.blank, start.coordinates, start.rates, Real(0));
  release.output(motion.flattened(motion.projected(start.blank, first), false));
  release.output(constants.values(start.blank));
  return {release.program(), compare.program(constants.count()), std::ssize(whole)};
}

/// Chooses one start's steps, and keeps the shortest that it needed.
struct StepControl {
  /// Takes the report on a step of `length`, and says whether that step stands.
  bool accepts(std::span<const double> report) {
    std::array<double, groups> seen{1, std::max(sizes[positions], report[groups + positions]),
                                    std::max(sizes[rates], report[groups + rates])};
    // At an equilibrium the rates are only rounding, which no step would resolve.
    const double least_rate =
        1e-7 * std::max(seen[positions], report[groups + unit_vectors]) / length;
    double excess = 0;
    for (const Group group : {unit_vectors, positions, rates}) {
      const double size = group == rates ? std::max(seen[rates], least_rate) : seen.at(group);
      if (report[group] == 0) continue;
      const double share = report[group] / size / step_tolerance;
      if (!(share <= excess)) excess = share < HUGE_VAL ? share : HUGE_VAL;
    }

    const double factor = 1 / std::sqrt(std::sqrt(excess));
    const bool stands = excess < 2;
    if (stands) {
      sizes = seen;
      has_moved |= seen[rates] > least_rate;
      // Motion that is not bounded would soon dwarf its start.
      if (time_left > 0 && limited_steps < 30) early_sizes = seen;
      time_left -= length;
    }
    if (stands && excess > 0.01) {
      ++limited_steps;
      shortest = std::min(shortest, length * factor);
      longest = std::max(longest, length * factor);
    }
    length *= std::clamp(factor, 0.1, 2.0);
    if (length < longest / collapse) shortest = longest / 10;
    is_done = length < longest / collapse || length < 1e-30 || length > 1e30 ||
              (stands && report[2 * groups] < 0);
    return stands;
  }

  double time_left;
  double length = 1e-3;
  double shortest = HUGE_VAL, longest = 0;
  int limited_steps = 0;
  std::array<double, groups> sizes{}, early_sizes{};
  bool has_moved = false, is_done = false;
};

double quantile(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values[static_cast<std::size_t>(share * static_cast<double>(values.size()))];
}

double rounded_step(double step) {
  if (std::isinf(step)) return step;
  const std::string text = fmt::format("{:.3e}", step);
  double digit = 1;
  for (const double rung : {1.5, 2.0, 3.0, 5.0, 7.0}) {
    if (std::stod(text.substr(0, 5)) >= rung) digit = rung;
  }
  return std::stod(fmt::format("{}{}", digit, text.substr(5)));
}

std::vector<StepControl> follow(const TrialStep& programs, std::span<const Runner::Words> starts,
                                double t_max) {
  const auto& [release, step, words] = programs;
  std::vector<Runner::Words> states = Runner(release).run(starts);
  std::vector<Runner::Words> parameters;
  for (Runner::Words& state : states) {
    parameters.emplace_back(state.begin() + words, state.end());
    state.resize(words + 1);
  }

  const Runner stepper(step, starts.size() > 1);
  std::vector<StepControl> controls(starts.size(), {t_max});
  for (int round = 0; round < pace_rounds && !std::ranges::all_of(controls, &StepControl::is_done);
       ++round) {
    for (std::size_t i = 0; i < states.size(); ++i) states[i].back() = controls[i].length;
    const std::vector<Runner::Words> results = stepper.run(states, parameters);
    for (std::size_t i = 0; i < states.size(); ++i) {
      if (controls[i].is_done || !controls[i].accepts(std::span(results[i]).subspan(words)))
        continue;
      std::copy_n(results[i].begin(), words, states[i].begin());
    }
  }
  return controls;
}

}  // namespace

Pace pace_of(const Motion& motion, std::span<const Start> starts, MapKind map, double t_max) {
  const TrialStep programs = record_trial_step(motion, map);
  std::vector<Runner::Words> inputs;
  for (const Start& start : starts) {
    inputs.emplace_back(release_inputs(motion.equations(), start)).push_back(0);
  }
  std::vector<StepControl> controls = follow(programs, inputs, t_max);
  // A few starts that never move say nothing that the others do not.
  if (10 * std::ranges::count(controls, false, &StepControl::has_moved) > std::ssize(starts)) {
    for (std::size_t i = 0; i < inputs.size(); ++i)
      inputs[i].back() = controls[i].has_moved ? 0 : offset_at_rest;
    controls = follow(programs, inputs, t_max);
  }

  const auto each = [&](const auto& part) {
    std::vector<double> values(controls.size());
    std::ranges::transform(controls, values.begin(), part);
    return values;
  };
  const double step = rounded_step(quantile(each(&StepControl::shortest), 0.1));
  return {step, quantile(each([](const StepControl& c) { return c.early_sizes[positions]; }), 0.5),
          quantile(each([](const StepControl& c) { return c.early_sizes[rates]; }), 0.5),
          quantile(each(&StepControl::longest), 0.5) < 3 * step};
}

}  // namespace chaosmap::lagrangian
