#include "features/section/figure.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <string>
#include <utility>

#include "output/style.h"

namespace chaosmap {
namespace {

void hide_escapes_along(const SectionAxis& axis, double Point::* part,
                        std::span<const lagrangian::Orbit> orbits, SectionDots& dots) {
  if (axis.is_angle) return;
  Range sound = axis.quantity ? axis.edges : Range{HUGE_VAL, -HUGE_VAL};
  for (std::size_t i = 0; i < orbits.size(); ++i) {
    if (orbits[i].failed_after) continue;
    for (const Point& dot : dots[i]) {
      sound = {std::min(sound.lo, dot.*part), std::max(sound.hi, dot.*part)};
    }
  }
  if (sound.lo > sound.hi) return;
  for (std::vector<Point>& of_orbit : dots) {
    for (Point& dot : of_orbit) {
      if (dot.*part < sound.lo || dot.*part > sound.hi) dot = {NAN, NAN};
    }
  }
}

/// Round numbers beyond π would leave margins in which no dot can be.
bool spans_a_turn(const SectionDots& dots, double Point::* part) {
  const auto reaches = [&](double sign) {
    return std::ranges::any_of(dots, [&](const std::vector<Point>& of_orbit) {
      return std::ranges::any_of(of_orbit,
                                 [&](const Point& dot) { return sign * dot.*part > 2.5; });
    });
  };
  return reaches(1) && reaches(-1);
}

chart::Scale scale_of(const SectionAxis& axis, const SectionDots& dots, double Point::* part) {
  chart::Scale scale{axis.title};
  if (axis.is_logarithmic) scale.kind = chart::Scale::Kind::logarithmic;
  if (axis.is_angle) scale.kind = chart::Scale::Kind::angle;
  if (axis.is_parameter) scale.range = axis.edges;
  if (axis.is_angle && spans_a_turn(dots, part)) {
    scale.range = Range{-std::numbers::pi, std::numbers::pi};
  }
  return scale;
}

std::string subtitle_of(const SectionPlan& plan) {
  // A caption with no axes at all would leave the coordinates to the title.
  const std::vector axes = plan.window.empty() ? std::vector<std::int32_t>{-1} : plan.varied();
  const Experiment& experiment = plan.experiment;
  return fmt::format("{} · {} {}, from {:g} to {:g} s", caption_of(plan, plan.starts.front(), axes),
                     plan.starts.size(), plan.starts.size() == 1 ? "orbit" : "orbits",
                     experiment.transient, experiment.t_max);
}

}  // namespace

void hide_escapes(const SectionPlan& plan, std::span<const lagrangian::Orbit> orbits,
                  SectionDots& dots) {
  hide_escapes_along(plan.shown[0], &Point::x, orbits, dots);
  hide_escapes_along(plan.shown[1], &Point::y, orbits, dots);
}

chart::Figure section_figure(const SectionPlan& plan, SectionDots dots) {
  const bool is_diagram = plan.is_bifurcation_diagram();
  chart::Panel panel{.x = scale_of(plan.shown[0], dots, &Point::x),
                     .y = scale_of(plan.shown[1], dots, &Point::y),
                     .if_empty = "no crossings",
                     .height = 700};
  for (std::vector<Point>& of_orbit : dots) {
    panel.series.push_back({.points = std::move(of_orbit), .style = chart::Series::Style::scatter});
    // There an orbit is known by its place, and colours would only hide the branches.
    if (is_diagram) panel.series.back().color = Rgb{0x1B, 0x3A, 0x6B};
  }
  chart::Figure figure{
      .title =
          fmt::format("{} {}", is_diagram ? "Bifurcation diagram" : "Poincaré section", plan.where),
      .subtitle = subtitle_of(plan),
      .width = is_diagram ? 1300 : 1000};
  figure.rows.emplace_back().push_back(std::move(panel));
  return figure;
}

}  // namespace chaosmap
