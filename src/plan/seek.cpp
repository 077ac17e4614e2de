#include "plan/seek.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "plan/critical_point.h"
#include "plan/detail.h"
#include "plan/map_plan.h"
#include "plan/reframe.h"
#include "plan/view.h"

namespace chaosmap {
namespace {

// Lengths here are in widths of the window, and points are offsets from its centre.
constexpr int farthest = 5;
constexpr int block_reach = 2;  ///< A quadratic is fitted to 5 by 5 slopes.
constexpr double bent_alignment = 0.7;

double length_of(Point p) { return std::sqrt(p.x * p.x + p.y * p.y); }

/// From the tenth to the ninetieth percentile of those that are finite.
double spread_of(std::vector<double> values) {
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  std::ranges::sort(values);
  const std::size_t tenth = values.size() / 10;
  return values.empty() ? 0 : values[values.size() - 1 - tenth] - values[tenth];
}

Recipe moved_by(const Recipe& recipe, Point offset) {
  return reframed(recipe, {{offset.x, offset.x + 1}, {offset.y, offset.y + 1}});
}

/// The slopes on a square grid, whose columns and rows run from -reach to reach.
struct SlopeGrid {
  Point center;
  double spacing;
  int reach;
  std::vector<Slope> slopes;

  Point at(double column, double row) const {
    return {center.x + spacing * column, center.y + spacing * row};
  }

  /// Those around this point of the grid, placed between -1 and 1.
  std::vector<Slope> block(int column, int row) const {
    std::vector<Slope> block;
    for (int j = -block_reach; j <= block_reach; ++j) {
      for (int i = -block_reach; i <= block_reach; ++i) {
        block.push_back(slopes[(row + j + reach) * (2 * reach + 1) + column + i + reach]);
        block.back().at = {1.0 * i / block_reach, 1.0 * j / block_reach};
      }
    }
    return block;
  }

  /// That of a block, if it lies well within the block.
  std::optional<CriticalPoint> critical_point_near(int column, int row) const {
    std::optional<CriticalPoint> found = critical_point_of(block(column, row));
    if (!found || length_of(found->at) > 0.9) return std::nullopt;
    found->at = at(column + block_reach * found->at.x, row + block_reach * found->at.y);
    return found;
  }
};

class Seeker {
 public:
  /// Around a critical point the starts differ only as the square of their distance, so it takes
  /// far more digits than the pitch suggests to tell them apart.
  Seeker(const MapPlan& plan, const Progress& progress)
      : recipe_(plan.recipe), probe_(plan, plan.plane, 1 << 30), progress_(progress) {
    // Events may come later in the window that is found than in this one, for which t-max was set.
    if (recipe_.is_auto("t-max") && traits_of(plan.experiment.map).times_an_event)
      probe_.experiment.t_max *= 1.5;
  }

  /// A grid that reaches so far to each side, with as many points as a third of the work pays for.
  SlopeGrid survey(int extent) {
    check_cancelled();
    const double side = std::sqrt(most_work / 3 / probe_.cost(3));
    const int reach = block_reach * static_cast<int>(std::clamp(side / 2 / block_reach, 2.0, 15.0));
    return slopes_around({0, 0}, 1.0 * extent / reach, reach);
  }

  std::optional<CriticalPoint> nearest_critical_point(const SlopeGrid& grid) {
    for (const CriticalPoint& rough : candidates_in(grid)) {
      if (!may_go_on()) break;
      const std::optional<CriticalPoint> point = centred(rough, grid.spacing);
      if (point && shapes_the_window(point->at) && is_worth_a_look(point->at)) return point;
    }
    return std::nullopt;
  }

  /// A window in which the stripes turn sharply. Saddles and eyes are often inside one.
  std::optional<Point> nearest_bend(const SlopeGrid& grid) {
    constexpr std::size_t most_tried = 24;
    std::vector<std::pair<double, Point>> bends;
    const int last = grid.reach - block_reach;
    for (int row = -last; row <= last; ++row) {
      for (int column = -last; column <= last; ++column) {
        const double alignment = alignment_of(grid.block(column, row));
        const Point at = grid.at(column, row);
        if (alignment < bent_alignment) bends.emplace_back(alignment + 0.1 * length_of(at), at);
      }
    }
    std::ranges::sort(bends, {},
                      [](const auto& b) { return std::array{b.first, b.second.x, b.second.y}; });
    bends.resize(std::min(bends.size(), most_tried));
    for (const auto& [penalty, at] : bends) {
      if (!may_go_on()) break;
      if (alignment_of(slopes_of_window(at).slopes) < bent_alignment && is_worth_a_look(at))
        return at;
    }
    return std::nullopt;
  }

  /// Any stripes cross one of the two lines through the centre, so it is enough to scan those.
  std::optional<Point> nearest_stripes() {
    constexpr double best_roughness = 0.3;
    constexpr int count = (2 * farthest + 1) * neighbours_across + 1;
    std::optional<Point> best;
    double least_penalty = HUGE_VAL;
    for (const Point way : {Point{1, 0}, Point{0, 1}}) {
      check_cancelled();
      std::vector<Point> line(count);
      for (int i = 0; i < count; ++i) {
        const double along = (i - (count - 1) / 2.0) / neighbours_across;
        line[i] = {way.x * along, way.y * along};
      }
      const std::vector<double> values = probe_.values_at(line);
      for (int first = 0; first + neighbours_across < count; first += 4) {
        std::vector<double> pairs;
        for (int i = first; i < first + neighbours_across; ++i) {
          pairs.insert(pairs.end(), {values[i], values[i + 1]});
        }
        const double roughness = roughness_of(pairs);
        const Point middle = line[first + neighbours_across / 2];
        const double penalty = std::abs(roughness - best_roughness) + 0.02 * length_of(middle);
        if (!has_detail(roughness) || penalty >= least_penalty || !is_allowed(middle)) continue;
        least_penalty = penalty;
        best = middle;
      }
    }
    return best;
  }

  /// Whether f64 changes values around the point, for the reason that the constructor gives.
  bool needs_pairs(Point center) {
    if (probe_.experiment.precision != Precision::f64x2) return false;
    std::vector<Point> points = even_offsets(64);
    for (Point& point : points) point = {center.x + point.x / 8, center.y + point.y / 8};
    WindowProbe cheaper = probe_;
    cheaper.experiment.precision = Precision::f64;
    const auto agree = [](double a, double b) {
      return !(std::abs(a - b) > 1e-3 * std::min(std::abs(a), std::abs(b)));
    };
    return !std::ranges::equal(probe_.values_at(points), cheaper.values_at(points), agree);
  }

 private:
  static constexpr double most_work = 8e8;  ///< As `cost_of` counts it.

  static bool has_detail(double roughness) {
    return roughness > detailed_roughness.lo && roughness < detailed_roughness.hi;
  }

  void check_cancelled() const {
    if (progress_.cancelled) throw Interrupted();
  }

  bool may_go_on() const {
    check_cancelled();
    return probe_.work_done() < most_work;
  }

  /// Whether a window there keeps within its quantities' limits, as a mass must stay above zero.
  bool is_allowed(Point offset) const {
    try {
      plane_of(moved_by(recipe_, offset));
    } catch (const BadInput&) {
      return false;
    }
    return true;
  }

  SlopeGrid slopes_around(Point center, double spacing, int reach) {
    // A step far below the spacing gives the true gradient even where the grid would alias stripes.
    const double step = spacing * 1e-5;
    std::vector<Point> points;
    for (int row = -reach; row <= reach; ++row) {
      for (int column = -reach; column <= reach; ++column) {
        const Point p{center.x + spacing * column, center.y + spacing * row};
        points.insert(points.end(), {p, {p.x + step, p.y}, {p.x, p.y + step}});
      }
    }
    const std::vector<double> values = probe_.values_at(points);
    // A greater rise means that even this step has crossed stripes, and its direction is random.
    const double greatest_rise = 1e-3 * spread_of(values);
    SlopeGrid grid{center, spacing, reach, {}};
    for (std::size_t i = 0; i < values.size(); i += 3) {
      const Point rise{values[i + 1] - values[i], values[i + 2] - values[i]};
      const double length = length_of(rise);
      Slope& slope = grid.slopes.emplace_back(Slope{points[i]});
      if (length > 1e-13 * std::abs(values[i]) && length < greatest_rise)
        slope = {points[i], {rise.x / length, rise.y / length}, length};
    }
    return grid;
  }

  /// The nearest first.
  static std::vector<CriticalPoint> candidates_in(const SlopeGrid& grid) {
    std::vector<CriticalPoint> points;
    const int last = grid.reach - block_reach;
    for (int row = -last; row <= last; row += block_reach) {
      for (int column = -last; column <= last; column += block_reach) {
        const std::optional<CriticalPoint> found = grid.critical_point_near(column, row);
        if (!found) continue;
        const auto is_same = [at = found->at, &grid](const CriticalPoint& other) {
          return length_of({other.at.x - at.x, other.at.y - at.y}) < grid.spacing;
        };
        if (std::ranges::none_of(points, is_same)) points.push_back(*found);
      }
    }
    std::ranges::sort(points, {}, [](const CriticalPoint& p) {
      return std::array{length_of(p.at), p.at.x, p.at.y};
    });
    return points;
  }

  /// Fits ever smaller blocks around it. A point that the first of them does not show was spurious.
  std::optional<CriticalPoint> centred(const CriticalPoint& rough, double spacing) {
    std::optional<CriticalPoint> point;
    Point center = rough.at;
    while (spacing > 0.005) {
      spacing /= 3;
      const auto closer = slopes_around(center, spacing, block_reach).critical_point_near(0, 0);
      if (!closer) break;
      point = closer;
      center = closer->at;
    }
    return point;
  }

  /// A ridge between plain stripes may have a tiny summit, which the picture would not show.
  bool shapes_the_window(Point center) {
    const SlopeGrid grid = slopes_of_window(center);
    return alignment_of(grid.slopes) < bent_alignment || grid.critical_point_near(0, 0).has_value();
  }

  SlopeGrid slopes_of_window(Point center) { return slopes_around(center, 0.2, block_reach); }

  bool is_worth_a_look(Point center) {
    return has_detail(probe_.roughness_around(center)) && is_allowed(center);
  }

  const Recipe& recipe_;
  WindowProbe probe_;
  const Progress& progress_;
};

/// Labels have no slopes, but the time of an outcome has the same stripes.
Recipe with_numbers(const Recipe& recipe) {
  if (recipe.map() == MapKind::basin) {
    throw InvalidSetting("map", "basin",
                         "has labels, and seek follows the slopes of numbers; seek in another map, "
                         "such as lyapunov, and give its picture to --recipe");
  }
  if (recipe.map() != MapKind::outcome) return recipe;
  return recipe.with("map", traits_of(labelled_map(*recipe.schema())).name);
}

}  // namespace

std::string Sought::text() const {
  constexpr std::array places{"a saddle", "an eye",
                              "a bend in the stripes, as no saddle or eye with detail is near",
                              "plain stripes, as no saddle or eye with detail is near"};
  return fmt::format("moved {:.2f} widths to {}", length_of(offset),
                     places.at(static_cast<std::size_t>(kind)));
}

std::optional<Sought> seek_detail(const Recipe& recipe, const Progress& progress) {
  const MapPlan plan = make_plan(with_numbers(recipe));
  Seeker seeker(plan, progress);
  const auto arrive = [&](Sought::Kind kind, Point offset) {
    Recipe moved = moved_by(recipe, offset);
    if (kind != Sought::Kind::stripes && recipe.is_auto("precision") && seeker.needs_pairs(offset))
      moved = moved.with("precision", name_of(Precision::f64x2));
    return Sought{kind, offset, moved};
  };

  SlopeGrid grid{};
  for (const int extent : {1, farthest}) {
    grid = seeker.survey(extent);
    if (const std::optional<CriticalPoint> point = seeker.nearest_critical_point(grid))
      return arrive(point->is_saddle ? Sought::Kind::saddle : Sought::Kind::eye, point->at);
  }
  if (const auto bend = seeker.nearest_bend(grid)) return arrive(Sought::Kind::bend, *bend);
  if (const auto stripes = seeker.nearest_stripes()) return arrive(Sought::Kind::stripes, *stripes);
  return std::nullopt;
}

}  // namespace chaosmap
