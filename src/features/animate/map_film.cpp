#include "features/animate/map_film.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <utility>

#include "base/digest.h"
#include "base/errors.h"
#include "compute/compute.h"
#include "features/render/render.h"
#include "graphics/painter.h"
#include "output/style.h"
#include "plan/cost.h"
#include "plan/input_warnings.h"
#include "plan/maps.h"
#include "plan/plan.h"
#include "plan/precision.h"
#include "plan/view.h"
#include "recipe/toml.h"

namespace chaosmap {
namespace {

/// A filling film keeps its whole map, at up to 10 bytes a sample.
constexpr std::int64_t max_kept_samples = std::int64_t{1} << 28;

/// What the key names in every frame, lest its entries come and go.
Contents usual_contents(const MapPlan& plan) {
  const Experiment& experiment = plan.experiment;
  const bool has_bound = experiment.map == MapKind::flip && !experiment.driven;
  return {.outcomes = {.not_yet = traits_of(experiment.map).event.empty() ? 0 : 1,
                       .never = has_bound ? 1 : 0},
          .unconfirmed = plan.verifies() ? 1 : 0};
}

struct FrameWork {
  std::int64_t pendulums;
  double cost;  ///< Of each.
};

FrameWork frame_work_of(const MapPlan& plan) {
  return {pendulums_to_run(plan), cost_of(plan.experiment, plan.plain)};
}

class MapFilm : public Film {
 public:
  explicit MapFilm(Script script) : script_(std::move(script)) {
    const Recipe recipe = script_.recipe_of(0);
    const Size map = recipe.size("size");
    if (std::max(map.width, map.height) > max_frame_side) {
      throw InvalidSetting("size", recipe.text("size"),
                           fmt::format("a film's sides may be up to {} pixels", max_frame_side));
    }
    info_ = {.frames = script_.frames,
             .size = map,
             .summary = script_.summary,
             .warnings = script_.warnings,
             .recipe_of = script_.recipe_of};
  }

  const FilmInfo& info() const override { return info_; }

  void validate(const Progress& progress) override {
    MapPlan first = plan_of(0);
    ColorMap colors = resolve_colors(first);
    const bool bands_move = colors.palette().decades > 0 && first.recipe.flag("annotate");
    std::string fingerprints;
    std::vector<std::string> warnings;
    std::vector<std::string> latest;  // Either end of a zoom may be the one in most trouble.
    for (int frame = 0; frame < script_.frames; ++frame) {
      if (progress.cancelled) throw Interrupted();
      MapPlan plan = plan_of(frame, draft_plan);
      loads_.push_back(frame_work_of(plan));
      cheapest_ = std::min(cheapest_, loads_.back().cost);
      fingerprints += plan.recipe.fingerprint();
      if (bands_move) colors = resolve_colors(plan);
      make_room_for(plan, colors);
      if (auto found = method_warnings(plan); !found.empty()) latest = std::move(found);
      if (warnings.empty()) warnings = latest;
    }
    for (const std::string& warning : latest) {
      if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    }
    info_.warnings.insert(info_.warnings.end(), warnings.begin(), warnings.end());
    judge_by_its_ends(first, plan_of(script_.frames - 1));
    info_.identity = fmt::format(
        "{}\n{} frames, whose settings have the digest {}\nThe first one's recipe:\n\n{}",
        script_.summary, script_.frames, digest_of(fingerprints), format_recipe(first.recipe));
  }

  std::int64_t work(std::span<const int> frames) const override {
    std::int64_t sum = 0;
    for (const int frame : frames) sum += work_of(loads_[frame]);
    return sum;
  }

  Frame draw(int frame, Backends backends, Progress& progress) override {
    MapPlan plan = plan_of(frame);
    const ColorMap colors = resolve_colors(plan);
    const auto [width, height] = plan.recipe.size("size");
    Painter painter(colors, width, height, static_cast<int>(plan.recipe.integer("samples")));
    Contents contents = usual_contents(plan);
    find_values(plan, loads_[frame], backends, progress, [&](const Band& band) {
      painter.add_rows(band.values, band.status, band.confirmed);
      contents.count(band);
    });
    Image image = std::move(painter).finish();
    if (const auto annotation = margins_of(plan, colors, contents)) {
      image = annotate(image, *annotation, clearances_);
    }
    return {std::move(image), format_recipe(plan.recipe)};
  }

  std::vector<std::string> accuracy_warnings() const override { return accuracy_warnings_; }

 protected:
  MapPlan plan_of(int frame, MapPlan (*planner)(Recipe) = make_plan) const {
    try {
      return planner(script_.recipe_of(frame));
    } catch (const BadInput& error) {
      throw BadInput(fmt::format("in frame {}, {}", frame, error.what()));
    }
  }

  /// In pendulums of the film's cheapest frame: the end of a deep zoom is nearly all its work.
  std::int64_t work_of(const FrameWork& load) const {
    return load.pendulums * std::llround(std::clamp(load.cost / cheapest_, 1.0, 1e3));
  }

  /// `load` is what the film's work counts for the plan, whatever precision the pilot then chose.
  virtual void find_values(MapPlan plan, const FrameWork& load, Backends backends,
                           Progress& progress, const TakeBand& take) {
    plan.worth = static_cast<double>(work_of(load)) / static_cast<double>(pendulums_to_run(plan));
    const Tally tally = compute(plan, backends, progress, take).tally;
    if (tally.failed + tally.drifted <= most_astray_) return;
    most_astray_ = tally.failed + tally.drifted;
    accuracy_warnings_ = chaosmap::accuracy_warnings(plan, tally);
    for (std::string& warning : accuracy_warnings_) warning.insert(0, "in the worst frame, ");
  }

 private:
  /// Nobody typed the frames between, and a sweep may well pass through an idle drive.
  void judge_by_its_ends(const MapPlan& first, const MapPlan& last) {
    std::vector<Setup> extremes;
    // Every film is many maps, so the first few are not to blame.
    std::vector<CostFactor> factors{
        {script_.frames / 10.0, fmt::format("--frames {0} makes {0} maps", script_.frames)}};
    for (const MapPlan* end : {&first, &last}) {
      std::ranges::copy(corners_of(end->plane), std::back_inserter(extremes));
      std::ranges::move(cost_factors(*end), std::back_inserter(factors));
    }
    if (const auto idle = idle_drive(extremes)) info_.warnings.push_back(*idle);
    std::ranges::move(input_warnings(first, last, script_.swept),
                      std::back_inserter(info_.warnings));
    info_.chief_cost = chief_cost(factors);
  }

  /// Widens the margins of every frame, if need be, for this one's labels and its longest key.
  void make_room_for(const MapPlan& plan, const ColorMap& colors) {
    Contents fullest = Contents::of_every_kind();
    fullest.not_computed = 0;
    fullest.unconfirmed = plan.verifies() ? 1 : 0;
    const auto labels = margins_of(plan, colors, fullest);
    if (!labels) return;
    const Size map = plan.recipe.size("size");
    clearances_.include(clearances_of(map, *labels));
    info_.size = annotated_size(map, *labels, clearances_);
  }

  Script script_;
  FilmInfo info_;
  Clearances clearances_;
  std::vector<FrameWork> loads_;  ///< Of each frame.
  double cheapest_ = HUGE_VAL;
  std::int64_t most_astray_ = 0;
  std::vector<std::string> accuracy_warnings_;
};

class FillingFilm final : public MapFilm {
 public:
  explicit FillingFilm(Script script)
      : MapFilm(std::move(script)), whole_(plan_of(MapFilm::info().frames - 1)) {
    if (whole_.samples() <= max_kept_samples) return;
    throw InvalidSetting(
        "samples", whole_.recipe.text("samples"),
        fmt::format("makes {:.3g} pendulums at size {}, and a time film keeps at "
                    "most {:.3g}",
                    static_cast<double>(whole_.samples()), whole_.recipe.text("size"),
                    static_cast<double>(max_kept_samples)));
  }

  std::int64_t work(std::span<const int> frames) const override {
    return frames.empty() ? 0 : work_of(whole_load()) + std::ssize(frames) * work_of_a_frame();
  }

 protected:
  void find_values(MapPlan plan, const FrameWork& /*load*/, Backends backends, Progress& progress,
                   const TakeBand& take) override {
    if (bands_.empty()) integrate(backends, progress);
    Tile shown;
    for (const Tile& band : bands_) {
      if (progress.cancelled) throw Interrupted();
      shown = band;
      for (std::size_t i = 0; i < shown.values.size(); ++i) {
        const bool is_later = shown.values[i] > plan.experiment.t_max;
        if (shown.status[i] == Status::value && is_later) shown.status[i] = Status::not_yet;
      }
      take(shown.band());
    }
    progress.finished += static_cast<double>(work_of_a_frame());
  }

 private:
  /// It is the only map that is computed, so its pendulums count as one each.
  FrameWork whole_load() const { return {pendulums_to_run(whole_), 0}; }

  /// To colour and encode a sample costs about this share of a pendulum.
  std::int64_t work_of_a_frame() const { return 1 + whole_.samples() / 32; }

  void integrate(Backends backends, Progress& progress) {
    std::vector<Tile> bands;
    MapFilm::find_values(whole_, whole_load(), backends, progress, [&](const Band& band) {
      Tile& kept = bands.emplace_back();
      kept.values.assign(band.values.begin(), band.values.end());
      kept.status.assign(band.status.begin(), band.status.end());
      kept.confirmed.assign(band.confirmed.begin(), band.confirmed.end());
    });
    bands_ = std::move(bands);
  }

  MapPlan whole_;
  std::vector<Tile> bands_;
};

}  // namespace

std::unique_ptr<Film> map_film(Script script) {
  return std::make_unique<MapFilm>(std::move(script));
}

std::unique_ptr<Film> filling_film(Script script) {
  return std::make_unique<FillingFilm>(std::move(script));
}

}  // namespace chaosmap
