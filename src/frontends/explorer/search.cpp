#include "frontends/explorer/search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "plan/detail.h"
#include "plan/reframe.h"
#include "plan/seek.h"
#include "plan/view.h"

namespace chaosmap::explorer {
namespace {

/// A search looks so many of its window's widths away, and the next has a window that much wider.
constexpr double search_reach = 5;

/// Nothing if that window would pass a quantity's limits.
std::optional<Recipe> window_at(const Recipe& recipe, Point at, double width) {
  try {
    Recipe window = reframed(
        recipe, {{at.x - width / 2, at.x + width / 2}, {at.y - width / 2, at.y + width / 2}});
    plane_of(window);
    return window;
  } catch (const BadInput&) {
    return std::nullopt;
  }
}

bool are_same_label(double a, double b) {
  return a == b || (!std::isfinite(a) && !std::isfinite(b));
}

using Segment = std::pair<Point, Point>;

/// The sides of a grid's cells whose ends have different labels, the nearest first.
std::vector<Segment> crossed_segments(WindowProbe& probe, double work) {
  const int side = static_cast<int>(std::clamp(std::sqrt(work / probe.cost(1)), 9.0, 41.0));
  std::vector<Point> grid;
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      grid.push_back({search_reach * (2.0 * column / (side - 1) - 1),
                      search_reach * (2.0 * row / (side - 1) - 1)});
    }
  }
  const std::vector<double> labels = probe.values_at(grid);
  std::vector<Segment> segments;
  for (int i = 0; i < side * side; ++i) {
    for (const int next : {(i + 1) % side == 0 ? i : i + 1, i + side}) {
      if (next < side * side && !are_same_label(labels[i], labels[next]))
        segments.emplace_back(grid[i], grid[next]);
    }
  }
  std::ranges::sort(segments, {}, [](const Segment& s) {
    return std::array{std::hypot(s.first.x, s.first.y), s.first.x, s.first.y, s.second.x,
                      s.second.y};
  });
  return segments;
}

Point edge_on(WindowProbe& probe, const Segment& segment) {
  constexpr int parts = 16;
  const auto [from, to] = segment;
  std::vector<Point> points;
  for (int i = 0; i <= parts; ++i) {
    points.push_back(
        {std::lerp(from.x, to.x, 1.0 * i / parts), std::lerp(from.y, to.y, 1.0 * i / parts)});
  }
  const std::vector<double> labels = probe.values_at(points);
  const auto change = std::ranges::adjacent_find(labels, std::not_fn(are_same_label));
  return change != labels.end() ? points[change - labels.begin()] : from;
}

/// Labels have no slopes to follow, so their detail is where they change, and change often.
std::optional<Found> nearest_edge(const Recipe& window) {
  constexpr double most_work = 8e8;  // As `cost_of` counts it.
  constexpr double best_roughness = 0.3;
  constexpr std::size_t tries = 12;
  const MapPlan plan = make_plan(window);
  WindowProbe probe(plan, plan.plane, plan.plane.x.count);
  const std::vector<Segment> segments = crossed_segments(probe, most_work / 3);

  std::optional<Found> best;
  double least_penalty = HUGE_VAL;
  for (std::size_t i = 0; i < tries && !segments.empty(); ++i) {
    if (best && probe.work_done() > most_work) break;
    const Point edge = edge_on(probe, segments[segments.size() * i * i / (tries * tries)]);
    const double penalty =
        std::abs(probe.roughness_around(edge) - best_roughness) + 0.02 * std::hypot(edge.x, edge.y);
    const std::optional<Recipe> moved = window_at(window, {edge.x + 0.5, edge.y + 0.5}, 1);
    if (!moved || penalty >= least_penalty) continue;
    least_penalty = penalty;
    best = {*moved, "edge"};
  }
  return best;
}

std::optional<Found> detail_near(const std::optional<Recipe>& window, const Progress& progress) {
  if (!window) return std::nullopt;
  const MapKind map = window->map();
  if (map == MapKind::basin || (traits_of(map).has_labels && !window->flag("shade")))
    return nearest_edge(*window);
  const std::optional<Sought> sought = seek_detail(*window, progress);
  if (!sought) return std::nullopt;
  constexpr std::array<std::string_view, 4> kinds{"saddle", "eye", "bend", "stripes"};
  return Found{sought->recipe, kinds.at(static_cast<std::size_t>(sought->kind))};
}

/// A quick look at all that a search with a window of this width would see.
bool is_smooth_within_reach(const MapPlan& plan, Point at, double width) {
  Plane plane = plan.plane;
  const double factor = 2 * search_reach * width;
  plane.x.width = {plane.x.width.hi * factor};
  plane.y.width = {plane.y.width.hi * factor};
  const Point center{(at.x - 0.5) / factor, (at.y - 0.5) / factor};
  return WindowProbe(plan, plane, 4096).roughness_around(center) < detailed_roughness.lo;
}

/// Goes so many steps back down from a wider search, as far as there is detail.
Found closer(Found found, int steps, const Progress& progress) {
  for (; steps > 0; --steps) {
    auto next = detail_near(window_at(found.recipe, {0.5, 0.5}, 1 / search_reach), progress);
    if (!next) break;
    found = *std::move(next);
  }
  return found;
}

}  // namespace

Found find_detail(const Recipe& recipe, const MapPlan& plan, const Search& search,
                  const Progress& progress) {
  constexpr int most_searches = 4;
  constexpr int most_steps_down = 2;
  const double widest = std::max({search.magnification, 1 / search.zoom, 1.0});
  for (int step = 0, searches = 0; searches < most_searches; ++step) {
    const double width = std::pow(search_reach, step) / search.zoom;
    if (width > widest) break;
    // A smooth patch may be many powers of ten wider than the view.
    const bool is_deep = step > 0 && width < widest / 100;
    if (is_deep && is_smooth_within_reach(plan, search.at, width)) continue;
    ++searches;
    std::optional<Recipe> window = window_at(recipe, search.at, width);
    if (!window && width <= 1) {
      const auto inside = [&](double share) { return std::clamp(share, width / 2, 1 - width / 2); };
      window = window_at(recipe, {inside(search.at.x), inside(search.at.y)}, width);
    }
    if (auto found = detail_near(window, progress))
      return closer(*std::move(found), step <= most_steps_down ? step : 0, progress);
  }
  throw BadInput(recipe.is_auto("t-max")
                     ? "there is only smooth colour or noise near here; try a place among stripes"
                     : "there is only smooth colour or noise near here; try a place among stripes, "
                       "or let t-max be auto");
}

}  // namespace chaosmap::explorer
