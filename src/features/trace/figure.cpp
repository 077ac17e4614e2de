#include "features/trace/figure.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include "features/trace/section.h"
#include "output/caption.h"
#include "plan/plan.h"
#include "systems/double_pendulum/setup-inl.h"

namespace chaosmap {
namespace {

using Kind = chart::Scale::Kind;
using Style = chart::Series::Style;

constexpr std::size_t most_points = 12'000;

/// A point for each of the items, which are in the order of their times. Past `until` it is pale.
template <class Item, class Place>
chart::Series series_of(const std::vector<Item>& items, Place place, double until) {
  chart::Series series;
  series.points.reserve(items.size());
  for (const Item& item : items) series.points.push_back(std::invoke(place, item));
  series.pale_from = std::ranges::upper_bound(items, until, {}, &Item::t) - items.begin();
  return series;
}

template <class Quantity>
chart::Series over_time(const std::string& label, const std::vector<Moment>& moments,
                        Quantity quantity, double until) {
  const auto place = [&](const Moment& moment) {
    return Point{moment.t, std::invoke(quantity, moment)};
  };
  chart::Series series = series_of(moments, place, until);
  series.label = label;
  return series;
}

std::string confirmation_of(const TraceReport& report, double t_max) {
  if (!report.check) return "not checked";
  if (report.check->until == t_max) return "confirmed throughout";
  return fmt::format("confirmed until {:.4g} s, and pale after that", report.check->until);
}

chart::Scale time_until(double end) { return {.title = "t (s)", .range = Range{0, end}}; }

}  // namespace

template <class Item>
void TraceFigure::Selection<Item>::add(const Item& item) {
  if (seen++ % stride != 0) return;
  if (items.size() == most_points) {
    for (std::size_t i = 1; i < most_points / 2; ++i) items[i] = items[2 * i];
    items.resize(most_points / 2);
    stride *= 2;
  }
  items.push_back(item);
}

TraceFigure::TraceFigure(const TracePlan& plan)
    : plan_(plan), parameters_(physics::parameters_of<double>(plan.setup)), drive_(plan.drive()) {}

void TraceFigure::add(const Moment& moment) {
  if (path_.size() < most_points) {
    path_.push_back({moment.t, positions_of(moment, parameters_, drive_).tip});
  }
  if (moments_.seen > 0) {
    if (const auto crossing = section_crossing(last_, moment, plan_.experiment.lagrangian))
      section_.add({moment.t, *crossing});
  }
  moments_.add(moment);
  last_ = moment;
}

chart::Figure TraceFigure::figure(const TraceReport& report) const {
  const double t_max = plan_.experiment.t_max;
  const double until = report.check ? report.check->until : t_max;
  const PhasePoint& start = plan_.start;
  const bool conserved = conserves_energy(plan_.experiment);
  return {.title = fmt::format("One pendulum, from θ = {:.6g}, φ = {:.6g}", start.theta,
                               start.theta2 - start.theta),
          .subtitle =
              caption_of(plan_.experiment, plan_.setup) + " · " + confirmation_of(report, t_max),
          .rows = {{path(until), section(until)},
                   {angles(until), conserved ? energy_error() : energy(until),
                    distance(until, report)}}};
}

chart::Panel TraceFigure::path(double until) const {
  const double reach = 1.05 * (parameters_.l1 + parameters_.l2 + std::hypot(drive_.x, drive_.y));
  const std::string part =
      path_.back().t < last_.t ? fmt::format(", first {:.3g} s", path_.back().t) : "";
  return {.title = "Path of the lower arm's end" + part,
          .x = {.title = "x (m)", .range = Range{-reach, reach}},
          .y = {.title = "y (m)", .range = Range{-reach, reach}},
          .series = {series_of(path_, &TimedPoint::point, until)},
          .equal_units = true};
}

chart::Panel TraceFigure::section(double until) const {
  chart::Series dots = series_of(section_.items, &TimedPoint::point, until);
  dots.style = Style::dots;
  return {.title = "Poincaré section: θ = 0, its momentum positive",
          .x = {"φ (rad)", Kind::angle, Range{-std::numbers::pi, std::numbers::pi}},
          .y = {"β (rad/s)"},
          .series = {dots},
          .if_empty = "never crossed"};
}

chart::Panel TraceFigure::angles(double until) const {
  return {.title = "Angles",
          .x = time_until(plan_.experiment.t_max),
          .y = {"rad, unwrapped", Kind::angle},
          .series = {over_time("θ", moments_.items, &Moment::theta, until),
                     over_time("φ", moments_.items, &Moment::phi, until)}};
}

chart::Panel TraceFigure::energy(double until) const {
  const auto energy_at = [&](const Moment& moment) {
    return physics::energy_of(moment.pose, plan_.experiment.lagrangian).total;
  };
  return {.title = "Energy, as the pivot sees it",
          .x = time_until(plan_.experiment.t_max),
          .y = {"T + V (J)"},
          .series = {over_time("", moments_.items, energy_at, until)}};
}

chart::Panel TraceFigure::energy_error() const {
  // This is a fact of the integration itself, whether or not its motion is true.
  const auto error_at = [](const Moment& moment) { return moment.errors.energy; };
  return {.title = "Energy error",
          .x = time_until(plan_.experiment.t_max),
          .y = {"relative error", Kind::logarithmic},
          .series = {over_time("", moments_.items, error_at, last_.t)},
          .if_empty = "none"};
}

chart::Panel TraceFigure::distance(double until, const TraceReport& report) const {
  const double exponent = report.spectrum[0];
  const std::vector<Moment>& moments = moments_.items;
  const double first = moments.front().distance;
  const double most = std::ranges::max(moments, {}, &Moment::distance).distance;
  // The slope's line ends where it leaves the data, which stop growing once the twins are apart.
  const double end = exponent > 0 ? std::min(last_.t, std::log(most / first) / exponent) : last_.t;
  return {
      .title = "Distance to the twin",
      .x = time_until(end > 0 ? std::min(plan_.experiment.t_max, 5 * end) : plan_.experiment.t_max),
      .y = {"distance", Kind::logarithmic},
      .series = {over_time(fmt::format("ε = {:g}", plan_.experiment.epsilon), moments,
                           &Moment::distance, until),
                 {fmt::format("slope λ = {:.3g}/s{}", exponent,
                              report.limit_exponent ? ", a transient's" : ""),
                  {{0, first}, {end, first * std::exp(exponent * end)}},
                  Style::dashed}}};
}

}  // namespace chaosmap
