#include "features/animate/evolve_grid.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/errors.h"
#include "base/parallel.h"
#include "features/animate/timeline.h"
#include "system/lagrangian/readings.h"
#include "system/lagrangian/release.h"

namespace chaosmap {
namespace {

constexpr int least_cell_pixels = 8;
constexpr Rgb grid_ground = rgb(0x07080f);

// As shares of the film: when the map brightens, and when the pendulums fade.
constexpr Range map_rises{0.14, 0.44};
constexpr Range pendulums_fade{0.30, 0.50};
/// So much of the map shows from the start.
constexpr double first_glow = 0.13;

/// From 0 to 1 across the range, with no jerk at either end.
double eased_through(const Range& range, double x) {
  return smoothstep(std::clamp((x - range.lo) / (range.hi - range.lo), 0.0, 1.0));
}

Rgb blended(Rgb from, Rgb to, double share) {
  const auto weight = static_cast<int>(256 * share);
  const auto blend = [&](int a, int b) {
    return static_cast<std::uint8_t>(((256 - weight) * a + weight * b + 128) / 256);
  };
  return {blend(from.r, to.r), blend(from.g, to.g), blend(from.b, to.b)};
}

/// The same hue, with a brightest channel of at least `least`.
Rgb brightened(Rgb color, double least) {
  const double gain = std::max(least / std::max<int>({color.r, color.g, color.b, 1}), 1.0);
  const auto raised = [&](double level) { return static_cast<std::uint8_t>(gain * level); };
  return {raised(color.r), raised(color.g), raised(color.b)};
}

int grid_rows(int columns, Size pixels) {
  return std::max(static_cast<int>(std::lround(1.0 * columns * pixels.height / pixels.width)), 1);
}

/// With nothing to draw, the one point is the first two coordinates, or a lone one and its rate.
tape::Program record_drawn_points(const lagrangian::Equations& equations) {
  return record_readings(equations, [&](lagrangian::Evaluator& evaluate) {
    if (equations.draw.empty()) return std::vector{evaluate.atom(0).value, evaluate.atom(1).value};
    std::vector<tape::Real> parts;
    for (const tape::Number& part : evaluate(equations.draw)) parts.push_back(part.value);
    return parts;
  });
}

struct Square {
  Point center;
  double side;
};

/// It leaves out the few that may have escaped.
Square square_around_most(std::vector<Point> points) {
  if (points.empty()) return {};
  const std::size_t few = points.size() / 200;
  const auto range_of = [&](double Point::* part) {
    std::ranges::sort(points, {}, part);
    return Range{points[few].*part, points[points.size() - 1 - few].*part};
  };
  const Range x = range_of(&Point::x);
  const Range y = range_of(&Point::y);
  return {{std::midpoint(x.lo, x.hi), std::midpoint(y.lo, y.hi)},
          std::max(x.hi - x.lo, y.hi - y.lo)};
}

}  // namespace

int grid_columns_of(const FilmOptions& options, Size pixels) {
  const Setting option{
      .name = "grid", .kind = Setting::Kind::integer, .default_text = "0", .limits = {0, max_grid}};
  const std::string text = checked(option, options.grid);
  const auto columns = static_cast<int>(parse_integer(text));
  if (columns * least_cell_pixels > pixels.width) {
    throw InvalidSetting("grid", text,
                         fmt::format("a cell needs {} pixels; use {} or fewer, or a larger --size",
                                     least_cell_pixels, pixels.width / least_cell_pixels));
  }
  return columns;
}

PendulumGrid::PendulumGrid(const MapPlan& plan, int columns, Backend& backend, Progress& progress)
    : plan_(plan),
      model_(plan.system->model()),
      points_(record_drawn_points(model_->equations), /*many=*/true) {
  const Size pixels = plan.recipe.size("size");
  const int rows = grid_rows(columns, pixels);
  cell_ = std::min(1.0 * pixels.width / columns, 1.0 * pixels.height / rows);
  const int samples = plan.width() / pixels.width;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Point middle{(column + 0.5) * pixels.width / columns,
                         (row + 0.5) * pixels.height / rows};
      middles_.push_back(middle);
      samples_.push_back(
          {static_cast<int>(middle.y * samples), static_cast<int>(middle.x * samples)});
      const Starts start = plan.starts({samples_.back().column, samples_.back().row, 1, 1});
      starts_.push_back(release_inputs(model_->equations, start_at(start, 0)));
    }
  }
  fit_view(backend, progress);
  evolution_ = released(backend);
}

std::unique_ptr<lagrangian::Evolution> PendulumGrid::released(Backend& backend) const {
  lagrangian::Shown all{.channels = std::vector<std::int32_t>(plan_.experiment.channels())};
  std::iota(all.channels.begin(), all.channels.end(), 0);
  const Starts starts{plan_.plane.fixed, Starts::Samples{plan_.plane, samples_.data()},
                      std::ssize(samples_)};
  return make_evolution(*model_, plan_.experiment, all, starts, backend);
}

std::vector<Path> PendulumGrid::points_at(lagrangian::Evolution& evolution, double t,
                                          Progress& progress) const {
  const std::size_t count = model_->equations.count;
  std::vector<double> states(samples_.size() * 2 * count);
  std::vector<Status> status(samples_.size());
  evolution.advance({&t, 1}, progress, 0);
  evolution.read(0, 0, states, status);

  std::vector<lagrangian::Runner::Words> inputs = starts_;
  for (std::size_t cell = 0; cell < inputs.size(); ++cell) {
    const std::span state = std::span(states).subspan(cell * 2 * count);
    for (std::size_t i = 0; i < count; ++i) {
      inputs[cell].insert(inputs[cell].end(), {state[i], state[count + i]});
    }
    inputs[cell].push_back(t);
  }

  std::vector<Path> paths;
  for (const lagrangian::Runner::Words& words : points_.run(inputs)) {
    const bool has_points = status[paths.size()] == Status::value &&
                            std::isfinite(std::reduce(words.begin(), words.end()));
    Path& path = paths.emplace_back();
    for (std::size_t i = 0; has_points && i < words.size(); i += 2) {
      path.push_back({words[i], words[i + 1]});
    }
  }
  return paths;
}

/// One view serves every cell for as long as they show, so that their sizes can be compared.
void PendulumGrid::fit_view(Backend& backend, Progress& progress) {
  constexpr int looks = 24;
  const std::unique_ptr<lagrangian::Evolution> evolution = released(backend);
  std::vector<Point> points;
  std::vector<Point> offsets;  // From each linkage's first point.
  for (int look = 0; look <= looks; ++look) {
    const double t = plan_.experiment.t_max * pendulums_fade.hi * look / looks;
    for (const Path& path : points_at(*evolution, t, progress)) {
      for (const Point& point : path) {
        points.push_back(point);
        offsets.push_back({point.x - path.front().x, point.y - path.front().y});
      }
    }
  }
  const Square fixed = square_around_most(points);
  const Square moving = square_around_most(offsets);
  // A linkage that travels far, as a cart does, would be a speck in a view of its whole path.
  follows_first_point_ = moving.side > 0 && 2 * moving.side < fixed.side;
  const auto [center, side] = follows_first_point_ ? moving : fixed;
  center_ = center;
  // Neighbours mostly lean the same way, so they may reach into each other's cells.
  if (side > 1e-300) scale_ = 1.5 * cell_ / side;
}

void PendulumGrid::draw(Image& map, double t, Progress& progress) {
  const double share = t / plan_.experiment.t_max;
  if (share >= pendulums_fade.hi) return;
  const std::vector<Path> paths = points_at(*evolution_, t, progress);

  const double glow = std::lerp(first_glow, 1.0, eased_through(map_rises, share));
  Image ground = map;
  parallel_for(map.height(), [&](std::int64_t y) {
    for (Rgb& pixel : ground.row(static_cast<int>(y))) pixel = blended(grid_ground, pixel, glow);
  });

  Image drawn = ground;
  Canvas canvas(drawn);
  for (std::size_t cell = 0; cell < paths.size(); ++cell) {
    if (paths[cell].empty()) continue;
    const Point middle = middles_[cell];
    const Rgb color = map.row(static_cast<int>(middle.y))[static_cast<std::size_t>(middle.x)];
    // A dark pendulum would be lost for as long as the ground is dark.
    draw_linkage(canvas, middle, paths[cell], brightened(color, 240 * (1 - glow)));
  }

  const double faded = eased_through(pendulums_fade, share);
  parallel_for(map.height(), [&](std::int64_t row) {
    const auto y = static_cast<int>(row);
    std::ranges::transform(drawn.row(y), ground.row(y), map.row(y).begin(),
                           [&](Rgb with, Rgb without) { return blended(with, without, faded); });
  });
}

void PendulumGrid::draw_linkage(Canvas& canvas, Point middle, Path points, Rgb color) const {
  const auto pixels = [&](double offset) { return std::clamp(scale_ * offset, -cell_, cell_); };
  const Point first = follows_first_point_ ? points.front() : Point{};
  for (Point& point : points) {
    point = {middle.x + pixels(point.x - first.x - center_.x),
             middle.y - pixels(point.y - first.y - center_.y)};
  }
  const double rod = std::max(0.3 * std::sqrt(cell_), 1.0);
  // Many bobs must be small, or they would hide their rods.
  const double bob = std::max(0.29 * cell_ / std::sqrt(static_cast<double>(points.size())), rod);
  const std::span bobs = std::span(points).subspan(points.size() > 1 ? 1 : 0);

  // The shadow keeps it in view while the map brightens to its own colour.
  for (const auto& [rim, ink] :
       {std::pair{0.9 * rod, blended(grid_ground, color, first_glow)}, std::pair{0.0, color}}) {
    canvas.stroke({&points, 1}, rod + rim, ink);
    for (const Point& point : bobs) canvas.dot(point, bob + rim, ink);
  }
}

}  // namespace chaosmap
