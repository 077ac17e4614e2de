#include "plan/detail.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "plan/cost.h"
#include "plan/precision.h"

namespace chaosmap {

WindowProbe::WindowProbe(const Plan& plan, Plane plane, std::int32_t finest)
    : experiment(plan.experiment), system_(plan.system), plane_(std::move(plane)) {
  plane_.x.count = plane_.y.count = finest;
  experiment.precision = starting_precision(plan, &plane_, Precision::f64);
}

PilotRun WindowProbe::run(std::span<const Point> offsets) {
  const auto member = [&](std::int64_t i) {
    return plane_.at(physics::F64x2(offsets[i].x), physics::F64x2(offsets[i].y));
  };
  const Population population{
      std::ssize(offsets), {plane_.fixed, {plane_.x.quantity, plane_.y.quantity}}, member};
  PilotRun result = run_pilot(*system_, experiment, population, population.size);
  work_ += cost(1) * static_cast<double>(result.steps) / (Schedule(experiment).whole_steps + 1);
  return result;
}

std::vector<double> WindowProbe::values_at(std::span<const Point> offsets) {
  const std::vector<double> channels = run(offsets).values;
  std::vector<double> values(offsets.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = channels[i * experiment.channels()];
  return values;
}

std::vector<Point> WindowProbe::still_open(std::span<const Point> offsets) {
  const std::vector<Status> status = run(offsets).status;
  std::vector<Point> open;
  for (std::size_t i = 0; i < status.size(); ++i) {
    if (status[i] == Status::not_yet) open.push_back(offsets[i]);
  }
  return open;
}

double WindowProbe::roughness_around(Point center) {
  constexpr double gap = 1.0 / neighbours_across;
  std::vector<Point> pairs;
  for (const Point offset : even_offsets(128)) {
    const Point first{center.x + offset.x * (1 - gap) - gap / 2,
                      center.y + offset.y * (1 - gap) - gap / 2};
    const bool is_level = pairs.size() % 4 == 0;
    pairs.push_back(first);
    pairs.push_back({first.x + (is_level ? gap : 0), first.y + (is_level ? 0 : gap)});
  }
  return roughness_of(values_at(pairs));
}

double WindowProbe::cost(std::size_t starts) const {
  return static_cast<double>(starts) * cost_of(system_->kernels(), experiment);
}

std::vector<Point> even_offsets(int count) {
  const Plane unit{{{.quantity = 0, .width = {1}}, {.quantity = 1, .width = {1}}}, Start(2)};
  const Population population = population_of(unit);
  std::vector<Point> offsets(count);
  for (int i = 0; i < count; ++i) {
    const Start start = population.member(i);
    offsets[i] = {start[0].hi, start[1].hi};
  }
  return offsets;
}

double roughness_of(std::span<const double> pairs) {
  // Rounding to floats makes equals of values that differ only by their own rounding.
  std::vector<float> values(pairs.size());
  std::ranges::transform(pairs, values.begin(), [](double value) {
    return std::abs(value) < 1e38 ? static_cast<float>(value) : HUGE_VALF;
  });
  std::vector<float> sorted = values;
  std::ranges::sort(sorted);
  const auto rank = [&](float value) {
    const auto equals = std::ranges::equal_range(sorted, value);
    return static_cast<double>((equals.begin() - sorted.begin()) +
                               (equals.end() - sorted.begin())) /
           static_cast<double>(2 * sorted.size());
  };
  double sum = 0;
  for (std::size_t i = 0; i + 1 < values.size(); i += 2) {
    sum += std::abs(rank(values[i]) - rank(values[i + 1]));
  }
  // Two unrelated ranks between 0 and 1 are a third apart on average.
  return 3 * sum / (static_cast<double>(values.size()) / 2);
}

Warning saddle_shortfall(const Plan& plan, const Plane& plane) {
  constexpr int count = 64;
  constexpr double most_work = 2e8;  // As `cost_of` counts it.
  // The square of the distance from the centre changes by about this much in one sample.
  const auto is_deep = [](const PlaneAxis& axis) {
    return axis.width.hi * axis.width.hi / axis.count < 1e-11;
  };
  if (plan.experiment.precision != Precision::f64 || plan.ladder.refines ||
      plan.experiment.map == MapKind::energy_error || !is_deep(plane.x) || !is_deep(plane.y)) {
    return std::nullopt;
  }
  WindowProbe probe(plan, plane, plane.x.count);
  probe.experiment.precision = Precision::f64x2;
  if (probe.cost(count) > most_work) return std::nullopt;

  const std::vector<Point> points = even_offsets(count);
  std::vector<Point> shifted = points;
  for (Point& point : shifted) {
    point = {point.x + 0.1 / plane.x.count, point.y + 0.07 / plane.y.count};
  }
  const std::vector<double> exact = probe.values_at(points);
  const std::vector<double> nearby = probe.values_at(shifted);
  probe.experiment.precision = Precision::f64;
  const std::vector<double> rounded = probe.values_at(points);

  // Where a shift within one sample changes the value too, the noise is chaos, in any precision.
  const auto differ = [](double a, double b, double share) {
    return std::abs(a - b) > share * std::min(std::abs(a), std::abs(b));
  };
  int spoiled = 0;
  for (int i = 0; i < count; ++i) {
    if (differ(exact[i], rounded[i], 1e-2) && !differ(exact[i], nearby[i], 1e-3)) ++spoiled;
  }
  if (10 * spoiled < count) return std::nullopt;
  return "in f64 the picture shows rounding, as it does near a saddle or an eye, where starts "
         "differ only as the square of their distance; use --precision f64x2";
}

}  // namespace chaosmap
