#include "features/animate/evolve.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <utility>

#include "base/errors.h"
#include "base/parallel.h"
#include "features/animate/evolve_grid.h"
#include "features/animate/swing.h"
#include "graphics/painter.h"
#include "output/source.h"
#include "output/style.h"
#include "plan/cost.h"
#include "recipe/toml.h"
#include "system/lagrangian/evolution.h"

namespace chaosmap {
namespace {

constexpr double gibibyte = 1 << 30;
constexpr double max_evolve_bytes = 8 * gibibyte;

/// States are read from memory and written back once for so many frames, if those fit in so many
/// bytes. More would save nothing that can be measured.
constexpr std::int64_t most_batch_frames = 8;
constexpr std::int64_t most_batch_bytes = 1 << 28;

/// To colour and encode a sample costs about as much as so many of the cheapest steps.
constexpr double steps_in_a_coloring = 100;

/// The recipe with this film's own defaults. Throws InvalidSetting for what it cannot honour.
Recipe evolve_recipe(Recipe recipe) {
  // A system's own choice of map is only implied.
  if (!recipe.has("map") || recipe.is_implied("map")) recipe = recipe.with("map", "state");
  if (!recipe.has("t-max")) recipe = recipe.with("t-max", usual::evolve_t_max);
  if (recipe.map() != MapKind::state) {
    throw InvalidSetting("map", recipe.text("map"),
                         "an evolve film shows the state map; give --map state, or for this map "
                         "use animate time, or animate sweep --vary t-max");
  }
  for (const std::string_view check : {"verify", "refine"}) {
    if (!recipe.flag(check)) continue;
    throw InvalidSetting(check, "true",
                         "would integrate every frame again, which an evolve film does not; use "
                         "animate sweep --vary t-max --map state");
  }
  const Size size = recipe.size("size");
  if (std::max(size.width, size.height) <= max_frame_side) return recipe;
  throw InvalidSetting("size", recipe.text("size"),
                       fmt::format("a film's sides may be up to {} pixels", max_frame_side));
}

/// Spells out what each `auto` became, so that it holds at any other t-max.
Recipe with_nothing_open(const Recipe& resolved) {
  Recipe recipe = resolved;
  for (const Setting& setting : resolved.settings()) {
    const std::optional<std::string> value = resolved.resolved(setting.name);
    if (value && resolved.is_auto(setting.name)) recipe = recipe.with(setting.name, *value);
  }
  return recipe;
}

/// Rough snapshots serve where their errors are far below a level of colour: for angles whose
/// colours take a radian or more to repeat, at a step that suits the motion.
lagrangian::Shown shown_in(const MapPlan& plan, const ColorMap& colors) {
  const auto& pair = colors.shading().pair;
  if (!pair) return {.channels = {0}};
  const auto is_broad_angle = [&](const Shading::Coordinate& shown) {
    return plan.recipe.schema()->quantity(shown.channel).is_angle() &&
           std::abs(shown.range.hi - shown.range.lo) >= 1;
  };
  const bool has_short_steps = plan.experiment.dt < 1.5 * plan.natural_step;
  return {.channels = {pair->front().channel, pair->back().channel},
          .roughly = has_short_steps && std::ranges::all_of(*pair, is_broad_angle)};
}

class EvolveFilm final : public Film {
 public:
  EvolveFilm(const Recipe& recipe, const FilmOptions& options)
      : plan_(make_plan(evolve_recipe(recipe))),
        colors_(resolve_colors(plan_)),
        steady_(with_nothing_open(plan_.recipe)),
        model_(plan_.system->model()),
        shown_(shown_in(plan_, colors_)),
        pixels_(plan_.recipe.size("size")),
        grid_columns_(grid_columns_of(options, pixels_)),
        batch_frames_(batch_frames()),
        info_{.frames = frames_in_real_time(plan_.experiment.t_max, options),
              .size = pixels_,
              .summary = fmt::format("state map evolving for {:g} s", plan_.experiment.t_max),
              .warnings = plan_.warnings,
              .chief_cost = chief_cost(cost_factors(plan_))} {
    std::ranges::move(picture_warnings(plan_.recipe), std::back_inserter(info_.warnings));
    std::ranges::move(frame_warnings(plan_.recipe, colors_.palette()),
                      std::back_inserter(info_.warnings));
    if (grid_columns_ > 0) {
      info_.summary += fmt::format(", behind a grid {} wide", grid_columns_);
    } else {
      info_.recipe_of = [this](int frame) { return recipe_of(frame); };
    }
    info_.identity = fmt::format("{}\n{} frames, of which the last has this recipe:\n\n{}",
                                 info_.summary, info_.frames, format_recipe(steady_));
    if (has_margins(plan_.recipe)) make_room_for_margins();
  }

  const FilmInfo& info() const override { return info_; }

  /// The unit of work is one step of every sample in the map.
  std::int64_t work(std::span<const int> frames) const override {
    if (frames.empty()) return 0;
    return steps_to(batch_end(frames.back()) - 1) + std::ssize(frames) * work_of_coloring();
  }

  Frame draw(int frame, Backends backends, Progress& progress) override {
    if (frame >= batch_.end) advance_to(frame, *backends.front(), progress);
    Contents contents;
    Image image = paint(frame, contents.outcomes, progress);
    note_accuracy(contents.outcomes);
    if (grid_) grid_->draw(image, time_of(frame), progress);
    if (has_margins(plan_.recipe)) {
      contents.outcomes.forbidden += may_forbid(plan_) ? 1 : 0;
      image = annotate(image, annotation_at(frame, contents), clearances_);
    }
    progress.finished += static_cast<double>(work_of_coloring());
    return {std::move(image), format_recipe(recipe_of(frame))};
  }

  std::vector<std::string> accuracy_warnings() const override {
    return worst_ ? chaosmap::accuracy_warnings(plan_, *worst_) : std::vector<std::string>();
  }

  std::optional<Tally> integration() const override { return integration_; }

 private:
  /// Throws InvalidSetting if not even one frame fits.
  int batch_frames() const {
    const auto [state, snapshot] = memory_of_evolution(*model_, plan_.experiment, shown_);
    const auto bytes = static_cast<double>(plan_.samples() * (state + snapshot));
    if (bytes > max_evolve_bytes) {
      const std::string_view name = plan_.recipe.integer("samples") > 1 ? "samples" : "size";
      throw InvalidSetting(
          name, plan_.recipe.text(name),
          fmt::format("makes {} {}s, whose states take {:.3g} GiB in {}, and an "
                      "evolve film may keep {:g}; use fewer",
                      plan_.samples(), plan_.start_noun(), bytes / gibibyte,
                      name_of(plan_.experiment.precision), max_evolve_bytes / gibibyte));
    }
    return static_cast<int>(std::clamp<std::int64_t>(
        most_batch_bytes / (plan_.samples() * snapshot), 1, most_batch_frames));
  }

  double time_of(int frame) const {
    const double t_max = plan_.experiment.t_max;
    return frame == info_.frames - 1 ? t_max : t_max * frame / (info_.frames - 1);
  }

  /// No t-max may be 0, so the first frame has the least that the setting allows.
  Recipe recipe_of(int frame) const {
    const double least = steady_.setting("t-max").limits.least;
    return steady_.with("t-max", fmt::to_string(std::max(time_of(frame), least)));
  }

  std::int64_t steps_to(int frame) const {
    return frame < 0 ? 0 : std::llround(time_of(frame) / Schedule::step_of(plan_.experiment));
  }

  std::int64_t work_of_coloring() const {
    const double steps = Schedule(plan_.experiment).whole_steps + 1;
    const double step = cost_of(plan_.system->kernels(), plan_.experiment) / steps;
    return std::llround(std::ceil(steps_in_a_coloring / step));
  }

  /// Batches end at the same frames, whichever are drawn.
  int batch_end(int frame) const {
    return std::min((frame / batch_frames_ + 1) * batch_frames_, info_.frames);
  }

  void advance_to(int frame, Backend& backend, Progress& progress) {
    const std::int64_t steps_before = steps_to(batch_.end - 1);
    batch_ = {frame, batch_end(frame)};
    std::vector<double> times;
    for (int i = batch_.first; i < batch_.end; ++i) times.push_back(time_of(i));

    const Stopwatch stopwatch;
    if (!evolution_) {
      evolution_ = make_evolution(*model_, plan_.experiment, shown_, plan_.starts(), backend);
    }
    integration_.steps +=
        evolution_->advance(times, progress, steps_to(batch_.end - 1) - steps_before);
    integration_.kernel_seconds += stopwatch.seconds();

    if (grid_columns_ > 0 && !grid_) grid_.emplace(plan_, grid_columns_, backend, progress);
  }

  Image paint(int frame, Tally& tally, const Progress& progress) {
    const std::int64_t channels = plan_.experiment.channels();
    const PictureLayout layout{.samples = {plan_.width(), plan_.height()},
                               .pixels = pixels_,
                               .channels = plan_.experiment.channels(),
                               .dither = plan_.recipe.flag("dither")};
    // A copy of a painter has its table of colours without working that out again.
    Painter painter = blank_painter_ ? *blank_painter_ : blank_painter_.emplace(colors_, layout);
    const std::int64_t band = plan_.width() * ((1 << 22) / (channels * plan_.width()) + 1);
    for (std::int64_t first = 0; first < plan_.samples(); first += band) {
      if (progress.cancelled) throw Interrupted();
      status_.resize(std::min(band, plan_.samples() - first));
      values_.resize(status_.size() * channels);
      tally += parallel_sum_of_runs(status_.size(), [&](std::int64_t from, std::int64_t count) {
        return evolution_->read(frame - batch_.first, first + from,
                                std::span(values_).subspan(from * channels, count * channels),
                                std::span(status_).subspan(from, count));
      });
      painter.add_rows(values_, status_);
    }
    return std::move(painter).finish();
  }

  void note_accuracy(const Tally& tally) {
    if (!worst_ || tally.failed + tally.drifted > worst_->failed + worst_->drifted) worst_ = tally;
  }

  /// The clock has as many decimals in every frame, and comes last, so that nothing else moves.
  Annotation annotation_at(int frame, const Contents& contents) const {
    Annotation annotation = full_annotation_of(plan_, colors_, contents);
    const double interval = plan_.experiment.t_max / (info_.frames - 1);
    const int decimals = std::max(static_cast<int>(std::ceil(-std::log10(interval))), 2);
    const std::string title = look_of(plan_.recipe).title.value_or("The state");
    annotation.title = fmt::format("{}{}t = {:.{}f} s", title, title.empty() ? "" : " at ",
                                   time_of(frame), decimals);
    if (!colors_.shading().pair) annotation.color_title = channel_names(plan_).front();
    return annotation;
  }

  void make_room_for_margins() {
    const Contents fullest{.outcomes = {.failed = 1, .forbidden = may_forbid(plan_) ? 1 : 0}};
    const Annotation last = annotation_at(info_.frames - 1, fullest);
    clearances_ = clearances_of(pixels_, last);
    info_.size = annotated_size(pixels_, last, clearances_);
  }

  MapPlan plan_;
  ColorMap colors_;
  Recipe steady_;
  std::shared_ptr<const lagrangian::Model> model_;
  lagrangian::Shown shown_;
  Size pixels_;
  int grid_columns_;
  int batch_frames_;
  FilmInfo info_;
  Clearances clearances_;

  std::unique_ptr<lagrangian::Evolution> evolution_;
  /// The frames of which the evolution has snapshots.
  struct {
    int first, end;
  } batch_{};
  std::optional<Painter> blank_painter_;
  std::optional<PendulumGrid> grid_;
  std::vector<double> values_;
  std::vector<Status> status_;
  Tally integration_;
  std::optional<Tally> worst_;
};

}  // namespace

std::unique_ptr<Film> evolve_film(const Recipe& recipe, const FilmOptions& options) {
  return std::make_unique<EvolveFilm>(recipe, options);
}

}  // namespace chaosmap
