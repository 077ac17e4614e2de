#include "features/animate/swing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>
#include <utility>

#include "base/errors.h"
#include "features/animate/swing_painter.h"
#include "features/trace/neighbours.h"
#include "plan/cost.h"
#include "plan/step_size.h"
#include "recipe/toml.h"

namespace chaosmap {
namespace {

/// A trail has a point for each step, or else this many.
constexpr int max_trail_points = 2000;

Size frame_size_of(const Recipe& recipe, const FilmOptions& options) {
  const std::string size_of_map = recipe.text("size");
  const Setting option{
      .name = "frame-size", .kind = Setting::Kind::size, .default_text = size_of_map};
  const std::string text = checked(option, options.frame_size);
  const Size size = parse_size(text);
  if (std::max(size.width, size.height) <= max_frame_side) return size;
  throw InvalidSetting(
      options.frame_size ? "frame-size" : "size", text,
      fmt::format("a film's sides may be up to {} pixels; try --frame-size 1024", max_frame_side));
}

int neighbours_of(const FilmOptions& options) {
  const Setting option{.name = "neighbours",
                       .kind = Setting::Kind::integer,
                       .default_text = usual::neighbours,
                       .limits = {0, max_neighbours}};
  return static_cast<int>(parse_integer(checked(option, options.neighbours)));
}

double trail_of(const FilmOptions& options) {
  return parse_number(
      checked({.name = "trail", .default_text = usual::trail, .limits = {0, 1e9}, .unit = "s"},
              options.trail));
}

/// Text that completes the start, as a recipe has no values for the quantities on its axes.
std::string origin_of(const TracePlan& plan) {
  if (plan.pixel) {
    return fmt::format("From values[{}, {}] of this map:", plan.pixel->row, plan.pixel->column);
  }
  std::string text = "From ";
  for (const Setting& quantity : plan.recipe.schema()->quantities()) {
    const std::string_view name = quantity.name;
    if (!plan.recipe.has(name) || plan.recipe.applies(name)) continue;
    text += fmt::format("{} = {} and ", name, plan.recipe.text(name));
  }
  return text + "this recipe:";
}

class SwingFilm final : public Film {
 public:
  SwingFilm(const Recipe& recipe, const FilmOptions& options)
      : plan_(plan_trace(recipe, options.pixel)),
        neighbours_(neighbours_of(options)),
        trail_(trail_of(options)),
        info_{.frames = frames_in_real_time(plan_.experiment.t_max, options),
              .size = frame_size_of(recipe, options),
              .summary = fmt::format("swing for {:g} s among {} neighbours", plan_.experiment.t_max,
                                     neighbours_),
              .warnings = plan_.warnings} {
    std::vector<CostFactor> factors = cost_factors(plan_);
    factors.push_back(
        {info_.frames / 1000.0, fmt::format("it has {} frames; see --frames", info_.frames)});
    info_.chief_cost = chief_cost(factors);
    info_.identity = fmt::format("{}\n{} frames of {} x {}, with trails of {} s\n{}\n\n{}",
                                 info_.summary, info_.frames, info_.size.width, info_.size.height,
                                 trail_, origin_of(plan_), format_recipe(plan_.recipe));
  }

  const FilmInfo& info() const override { return info_; }

  std::int64_t work(std::span<const int> frames) const override { return std::ssize(frames); }

  Frame draw(int frame, Backends backends, Progress& progress) override {
    if (!pendulums_) release(*backends.front(), progress);
    const double t = plan_.experiment.t_max * (frame / (info_.frames - 1.0));
    if (trail_ > 0) extend_trail(t, progress);
    history_.push_back(snapshot_at(t, progress));
    Image image = painter_->draw(history_);
    history_.pop_back();
    progress.finished += 1;
    return {std::move(image), plan_.pixel ? format_recipe(plan_.recipe) : ""};
  }

  std::vector<std::string> accuracy_warnings() const override {
    if (!plan_.system->traits().conserves_energy() || drift_ <= drift_threshold) return {};
    return {fmt::format("the energy drifted by {:.2g} {}", drift_, step_advice(plan_))};
  }

 private:
  void release(Backend& backend, Progress& progress) {
    refine(plan_, backend, progress);
    pendulums_ = std::make_unique<Neighbours>(plan_, neighbours_);
    painter_ = std::make_unique<SwingPainter>(plan_, info_.size, trail_,
                                              extent_of(plan_, plan_.experiment.t_max, progress));
  }

  /// The trail's points lie at multiples of one interval, whichever frames have been drawn.
  void extend_trail(double t, const Progress& progress) {
    const double length = std::min(trail_, plan_.experiment.t_max);
    const double interval = std::max(plan_.experiment.dt, length / max_trail_points);
    const double oldest = std::ceil((painter_->key_time(t) - length) / interval);
    next_point_ = std::max(next_point_, oldest);
    for (; next_point_ * interval < t; ++next_point_) {
      history_.push_back(snapshot_at(next_point_ * interval, progress));
    }
    while (!history_.empty() && history_.front().t < (oldest - 0.5) * interval)
      history_.pop_front();
  }

  Snapshot snapshot_at(double t, const Progress& progress) {
    std::optional<Snapshot> snapshot = pendulums_->at(t, progress);
    if (!snapshot) {
      throw std::runtime_error(
          fmt::format("the integration failed by {:g} s {}", t, step_advice(plan_)));
    }
    drift_ = std::max(drift_, snapshot->energy_error);
    return std::move(*snapshot);
  }

  TracePlan plan_;
  int neighbours_;
  double trail_;  ///< In seconds.
  FilmInfo info_;
  std::unique_ptr<Neighbours> pendulums_;
  std::unique_ptr<SwingPainter> painter_;
  SwingPainter::History history_;
  double next_point_ = 0;  ///< A whole number of intervals.
  double drift_ = 0;
};

}  // namespace

int frames_in_real_time(double seconds, const FilmOptions& options) {
  if (options.frames) return frames_of(options);
  const double in_real_time = std::max(std::round(seconds * fps_of(options)), 1.0) + 1;
  if (in_real_time <= max_frames) return static_cast<int>(in_real_time);
  throw InvalidSetting("t-max", fmt::format("{:g}", seconds),
                       fmt::format("takes {:g} frames in real time, and the limit is {}; shorten "
                                   "it, or give --frames",
                                   in_real_time, max_frames));
}

std::unique_ptr<Film> swing_film(const Recipe& recipe, const FilmOptions& options) {
  return std::make_unique<SwingFilm>(recipe, options);
}

}  // namespace chaosmap
