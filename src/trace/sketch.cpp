#include "trace/sketch.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include "engine/caption.h"
#include "engine/resolve.h"
#include "physics/setup-inl.h"
#include "trace/section.h"

namespace chaosmap {
namespace {

using Kind = chart::Scale::Kind;
using Style = chart::Series::Style;

constexpr std::size_t most_points = 12'000;

template <class Quantity>
std::vector<Point> over_time(const std::vector<Moment>& moments, Quantity quantity) {
  std::vector<Point> points;
  points.reserve(moments.size());
  for (const Moment& moment : moments) points.push_back({moment.t, std::invoke(quantity, moment)});
  return points;
}

chart::Scale time_until(double end) { return {.title = "t (s)", .range = Range{0, end}}; }

}  // namespace

template <class Item>
void Sketch::Selection<Item>::add(const Item& item) {
  if (seen++ % stride != 0) return;
  if (items.size() == most_points) {
    for (std::size_t i = 1; i < most_points / 2; ++i) items[i] = items[2 * i];
    items.resize(most_points / 2);
    stride *= 2;
  }
  items.push_back(item);
}

Sketch::Sketch(const TracePlan& plan)
    : plan_(plan), parameters_(physics::parameters_of<double>(plan.setup)), drive_(plan.drive()) {}

void Sketch::add(const Moment& moment) {
  if (path_.size() < most_points) {
    path_.push_back(positions_of(moment, parameters_, drive_).tip);
    path_seconds_ = moment.t;
  }
  if (moments_.seen > 0) {
    if (const auto crossing = section_crossing(last_, moment, plan_.experiment.mechanics))
      section_.add(*crossing);
  }
  moments_.add(moment);
  last_ = moment;
}

chart::Figure Sketch::figure(double exponent) const {
  const Start& start = plan_.start;
  const bool conserved = conserves_energy(plan_.experiment);
  return {.title = fmt::format("One pendulum, from θ = {:.6g}, φ = {:.6g}", start.theta,
                               start.theta2 - start.theta),
          .subtitle = caption_of(plan_.experiment, plan_.setup),
          .rows = {{path(), section()},
                   {angles(), conserved ? energy_error() : energy(), distance(exponent)}}};
}

chart::Panel Sketch::path() const {
  const double reach = 1.05 * (parameters_.l1 + parameters_.l2 + std::hypot(drive_.x, drive_.y));
  const std::string part =
      path_seconds_ < last_.t ? fmt::format(", first {:.3g} s", path_seconds_) : "";
  return {.title = "Path of the lower arm's end" + part,
          .x = {.title = "x (m)", .range = Range{-reach, reach}},
          .y = {.title = "y (m)", .range = Range{-reach, reach}},
          .series = {{.points = path_}},
          .equal_units = true};
}

chart::Panel Sketch::section() const {
  return {.title = "Poincaré section: θ = 0, its momentum positive",
          .x = {"φ (rad)", Kind::angle, Range{-std::numbers::pi, std::numbers::pi}},
          .y = {"β (rad/s)"},
          .series = {{.points = section_.items, .style = Style::dots}},
          .if_empty = "never crossed"};
}

chart::Panel Sketch::angles() const {
  return {.title = "Angles",
          .x = time_until(plan_.experiment.t_max),
          .y = {"rad, unwrapped", Kind::angle},
          .series = {{"θ", over_time(moments_.items, &Moment::theta)},
                     {"φ", over_time(moments_.items, &Moment::phi)}}};
}

chart::Panel Sketch::energy() const {
  const auto energy_at = [&](const Moment& moment) {
    return physics::energy_of(moment.pose, plan_.experiment.mechanics).total;
  };
  return {.title = "Energy, as the pivot sees it",
          .x = time_until(plan_.experiment.t_max),
          .y = {"T + V (J)"},
          .series = {{.points = over_time(moments_.items, energy_at)}}};
}

chart::Panel Sketch::energy_error() const {
  return {
      .title = "Energy error",
      .x = time_until(plan_.experiment.t_max),
      .y = {"relative error", Kind::logarithmic},
      .series = {{.points = over_time(moments_.items,
                                      [](const Moment& moment) { return moment.errors.energy; })}},
      .if_empty = "none"};
}

chart::Panel Sketch::distance(double exponent) const {
  const std::vector<Moment>& moments = moments_.items;
  const double first = moments.front().distance;
  const double most = std::ranges::max(moments, {}, &Moment::distance).distance;
  // The slope's line ends where it leaves the data, which stop growing once the twins are apart.
  const double end = exponent > 0 ? std::min(last_.t, std::log(most / first) / exponent) : last_.t;
  return {
      .title = "Distance to the twin",
      .x = time_until(end > 0 ? std::min(plan_.experiment.t_max, 5 * end) : plan_.experiment.t_max),
      .y = {"distance", Kind::logarithmic},
      .series = {{fmt::format("ε = {:g}", plan_.experiment.epsilon),
                  over_time(moments, &Moment::distance)},
                 {fmt::format("slope λ = {:.3g}/s", exponent),
                  {{0, first}, {end, first * std::exp(exponent * end)}},
                  Style::dashed}}};
}

}  // namespace chaosmap
