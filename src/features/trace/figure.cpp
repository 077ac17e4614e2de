#include "features/trace/figure.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "features/trace/neighbours.h"
#include "output/style.h"

namespace chaosmap {
namespace {

using Kind = chart::Scale::Kind;
using Style = chart::Series::Style;

constexpr std::size_t most_points = 12'000;
/// More would not fit in a title or a legend.
constexpr int most_coordinates = 5;

/// A point for each of the items, which are in the order of their times. Past `until` it is pale.
template <class Item, class Place>
chart::Series series_of(const std::vector<Item>& items, Place place, double until) {
  chart::Series series;
  series.points.reserve(items.size());
  for (const Item& item : items) series.points.push_back(std::invoke(place, item));
  series.pale_from = std::ranges::upper_bound(items, until, {}, &Item::t) - items.begin();
  return series;
}

template <class Measure>
chart::Series over_time(const std::string& label, const std::vector<Moment>& moments,
                        Measure measure, double until) {
  const auto place = [&](const Moment& moment) {
    return Point{moment.t, std::invoke(measure, moment)};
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

TraceFigure::TraceFigure(const TracePlan& plan) : plan_(plan), readout_(*plan.readout) {}

void TraceFigure::add(const Moment& moment) {
  if (path_.size() < most_points) {
    path_.push_back({moment.t, joints_of(readout_, moment.own, moment.drive).back()});
  }
  if (moments_.seen > 0) {
    if (const auto crossing = readout_.section_crossing(last_, moment))
      section_.add({moment.t, *crossing});
  }
  moments_.add(moment);
  last_ = moment;
}

chart::Figure TraceFigure::figure(const TraceReport& report) const {
  const double t_max = plan_.experiment.t_max;
  const double until = report.check ? report.check->until : t_max;
  std::vector<std::string> start;
  start.reserve(most_coordinates + 1);
  for (int i = 0; i < shown_coordinates(); ++i) {
    start.push_back(fmt::format("{} = {:.6g}", plan_.recipe.schema()->quantity(i).quantity.symbol,
                                readout_.start[i].value));
  }
  if (shown_coordinates() < std::ssize(last_.own)) start.emplace_back("…");
  std::vector top{path(until)};
  if (readout_.section) top.push_back(section(*readout_.section, until));
  const bool conserved = plan_.system->traits().conserves_energy();
  return {.title = fmt::format("One {}, from {}", plan_.start_noun(), fmt::join(start, ", ")),
          .subtitle = caption_of(plan_, plan_.start()) + " · " + confirmation_of(report, t_max),
          .rows = {top,
                   {coordinates(until), conserved ? energy_error() : energy(until),
                    distance(until, report)}}};
}

chart::Panel TraceFigure::path(double until) const {
  const Linkage& linkage = readout_.linkage;
  const double reach = 1.05 * (linkage.reach + std::hypot(linkage.stroke.x, linkage.stroke.y));
  const std::string part =
      path_.back().t < last_.t ? fmt::format(", first {:.3g} s", path_.back().t) : "";
  chart::Panel panel{.title = fmt::format("Path of {}{}", linkage.tip, part),
                     .x = {"x (m)"},
                     .y = {"y (m)"},
                     .series = {series_of(path_, &TimedPoint::point, until)},
                     .equal_units = true};
  if (readout_.joints(last_.own, last_.drive).empty()) {
    panel.title = "Path" + part;
    panel.x.title = readout_.start[0].name;
    panel.y.title = readout_.start[1].name;
    panel.equal_units = false;
  } else if (linkage.reach > 0) {
    panel.x.range = panel.y.range = Range{-reach, reach};
  }
  return panel;
}

int TraceFigure::shown_coordinates() const {
  return std::min(static_cast<int>(last_.own.size()), most_coordinates);
}

chart::Panel TraceFigure::section(const Readout::Section& words, double until) const {
  chart::Series dots = series_of(section_.items, &TimedPoint::point, until);
  dots.style = Style::dots;
  return {.title = words.title,
          .x = {words.x, Kind::angle},
          .y = {words.y},
          .series = {dots},
          .if_empty = "never crossed"};
}

chart::Series TraceFigure::column_over_time(std::string_view name, std::string_view label,
                                            double until) const {
  const auto column = std::ranges::find(readout_.columns, name) - readout_.columns.begin();
  const auto cell = [&](const Moment& moment) { return readout_.cells(moment).at(column); };
  return over_time(std::string(label), moments_.items, cell, until);
}

chart::Panel TraceFigure::coordinates(double until) const {
  chart::Panel panel{.title = "Angles",
                     .x = time_until(plan_.experiment.t_max),
                     .y = {"rad, unwrapped", Kind::angle}};
  for (int i = 0; i < shown_coordinates(); ++i) {
    const Setting& row = plan_.recipe.schema()->quantity(i);
    panel.series.push_back(column_over_time(readout_.start[i].name, row.quantity.symbol, until));
    if (row.is_angle()) continue;
    panel.title = "Coordinates";
    panel.y = {"in SI units"};
  }
  if (shown_coordinates() < std::ssize(last_.own)) {
    panel.title += fmt::format(", {} of {}", shown_coordinates(), last_.own.size());
  }
  return panel;
}

chart::Panel TraceFigure::energy(double until) const {
  return {.title = std::string(readout_.energy_title),
          .x = time_until(plan_.experiment.t_max),
          .y = {"T + V (J)"},
          .series = {column_over_time("energy", "", until)}};
}

chart::Panel TraceFigure::energy_error() const {
  // The energy error describes the integration itself, whether or not its motion is confirmed.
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
                              readout_.limit_exponent ? ", a transient's" : ""),
                  {{0, first}, {end, first * std::exp(exponent * end)}},
                  Style::dashed}}};
}

}  // namespace chaosmap
