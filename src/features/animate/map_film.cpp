#include "features/animate/map_film.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <optional>
#include <utility>

#include "base/digest.h"
#include "base/errors.h"
#include "output/held_map.h"
#include "output/sink.h"
#include "output/style.h"
#include "plan/cost.h"
#include "plan/input_warnings.h"
#include "recipe/toml.h"

namespace chaosmap {
namespace {

/// A filling film keeps its whole map, at up to 10 bytes a sample.
constexpr std::int64_t max_kept_samples = std::int64_t{1} << 28;

/// The kinds of pixel that every frame's key lists, so that the key does not change between frames.
Contents usual_contents(const MapPlan& plan) {
  const Experiment& experiment = plan.experiment;
  const bool has_bound = !plan.recipe.ignores("flip") && plan.system->traits().has_energy_bound;
  return {.outcomes = {.not_yet = traits_of(experiment.map).times_an_event ? 1 : 0,
                       .never = has_bound ? 1 : 0,
                       .forbidden = may_forbid(plan) ? 1 : 0},
          .unconfirmed = plan.verifies() ? 1 : 0};
}

struct FrameCost {
  std::int64_t pendulums;
  double cost;  ///< Of one start.
};

FrameCost frame_work_of(const MapPlan& plan) {
  return {starts_to_run(plan), cost_of(plan.system->kernels(), plan.experiment)};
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
    std::vector<std::string> latest;  // Either end of a zoom may have the worst warnings.
    for (int frame = 0; frame < script_.frames; ++frame) {
      if (progress.cancelled) throw Interrupted();
      MapPlan plan = plan_of(frame, draft_plan);
      works_.push_back(frame_work_of(plan));
      cheapest_ = std::min(cheapest_, works_.back().cost);
      fingerprints += plan.recipe.fingerprint();
      if (bands_move) colors = resolve_colors(plan);
      make_room_for(plan, colors);
      if (!plan.method_warnings.empty()) latest = plan.method_warnings;
      if (warnings.empty()) warnings = latest;
    }
    for (const std::string& warning : latest) {
      if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    }
    info_.warnings.insert(info_.warnings.end(), warnings.begin(), warnings.end());
    warn_of_end_frames(first, plan_of(script_.frames - 1));
    info_.identity = fmt::format(
        "{}\n{} frames, whose settings have the digest {}\nThe first one's recipe:\n\n{}",
        script_.summary, script_.frames, digest_of(fingerprints), format_recipe(first.recipe));
  }

  std::int64_t work(std::span<const int> frames) const override {
    std::int64_t sum = 0;
    for (const int frame : frames) sum += work_of(works_[frame]);
    return sum;
  }

  Frame draw(int frame, Backends backends, Progress& progress) override {
    const MapPlan plan = plan_of(frame);
    PictureSink picture(plan);
    paint(plan, works_[frame], backends, picture, progress);
    return {picture.image(usual_contents(plan), clearances_), picture.recipe()};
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

  /// Counted in starts of the cheapest frame, since the end of a deep zoom is nearly all its work.
  std::int64_t work_of(const FrameCost& work) const {
    return work.pendulums * std::llround(std::clamp(work.cost / cheapest_, 1.0, 1e3));
  }

  /// `work` is what the film's work counts for the plan, whatever precision the pilot then chose.
  virtual void paint(MapPlan plan, const FrameCost& work, Backends backends, PictureSink& picture,
                     Progress& progress) {
    plan.worth = static_cast<double>(work_of(work)) / static_cast<double>(starts_to_run(plan));
    note_accuracy(plan, transfer(computed_source(plan, backends), picture, progress).outcomes);
  }

  void note_accuracy(const MapPlan& plan, const Tally& tally) {
    if (tally.failed + tally.drifted <= worst_count_) return;
    worst_count_ = tally.failed + tally.drifted;
    accuracy_warnings_ = chaosmap::accuracy_warnings(plan, tally);
    for (std::string& warning : accuracy_warnings_) warning.insert(0, "in the worst frame, ");
  }

 private:
  /// Warns only of the end frames, which the user typed. A sweep may pass through an idle drive.
  void warn_of_end_frames(const MapPlan& first, const MapPlan& last) {
    std::vector<Start> corners;
    // Every film has many frames, so their number counts as a cost only above ten.
    std::vector<CostFactor> factors{
        {script_.frames / 10.0, fmt::format("--frames {0} makes {0} maps", script_.frames)}};
    for (const MapPlan* end : {&first, &last}) {
      std::ranges::copy(end->corners, std::back_inserter(corners));
      std::ranges::move(cost_factors(*end), std::back_inserter(factors));
    }
    if (const auto idle = first.system->idle_parameters(corners)) info_.warnings.push_back(*idle);
    std::ranges::move(film_warnings(first, last, script_.swept),
                      std::back_inserter(info_.warnings));
    std::ranges::move(picture_warnings(first.recipe), std::back_inserter(info_.warnings));
    info_.chief_cost = chief_cost(factors);
  }

  /// Widens the margins of every frame, if need be, for this one's labels and its longest key.
  void make_room_for(const MapPlan& plan, const ColorMap& colors) {
    Contents fullest = Contents::of_every_kind();
    fullest.not_computed = 0;
    fullest.outcomes.forbidden = may_forbid(plan) ? 1 : 0;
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
  std::vector<FrameCost> works_;  ///< Of each frame.
  double cheapest_ = HUGE_VAL;
  std::int64_t worst_count_ = 0;
  std::vector<std::string> accuracy_warnings_;
};

class FillingFilm final : public MapFilm {
 public:
  explicit FillingFilm(Script script)
      : MapFilm(std::move(script)), whole_(plan_of(MapFilm::info().frames - 1)) {
    if (whole_.samples() <= max_kept_samples) return;
    throw InvalidSetting(
        "samples", whole_.recipe.text("samples"),
        fmt::format("makes {:.3g} {}s at size {}, and a time film keeps at most {:.3g}",
                    static_cast<double>(whole_.samples()), whole_.start_noun(),
                    whole_.recipe.text("size"), static_cast<double>(max_kept_samples)));
  }

  std::int64_t work(std::span<const int> frames) const override {
    return frames.empty() ? 0 : starts_to_run(whole_) + std::ssize(frames) * work_of_a_frame();
  }

 protected:
  void paint(MapPlan plan, const FrameCost& /*work*/, Backends backends, PictureSink& picture,
             Progress& progress) override {
    const bool is_first = !held_;
    const HeldMap& map =
        held_ ? *held_ : held_.emplace(computed_source(whole_, backends), progress);
    if (is_first) note_accuracy(whole_, map.contents().outcomes);
    const BandSource whole = map.source();
    const auto read_so_far = [&](Progress& /*progress*/, const TakeBand& take) {
      Progress uncounted;
      return whole.read(uncounted, [&](const Band& band) {
        std::vector status(band.status.begin(), band.status.end());
        for (std::size_t i = 0; i < status.size(); ++i) {
          const bool is_later = band.values[i] > plan.experiment.t_max;
          if (status[i] == Status::value && is_later) status[i] = Status::not_yet;
        }
        take({band.values, status, band.confirmed});
      });
    };
    transfer({plan, read_so_far}, picture, progress);
    progress.finished += static_cast<double>(work_of_a_frame());
  }

 private:
  /// To colour and encode a sample costs about this share of computing it.
  std::int64_t work_of_a_frame() const { return 1 + whole_.samples() / 32; }

  MapPlan whole_;
  std::optional<HeldMap> held_;
};

}  // namespace

std::unique_ptr<Film> map_film(Script script) {
  return std::make_unique<MapFilm>(std::move(script));
}

std::unique_ptr<Film> filling_film(Script script) {
  // A label does not say when its event happened, so each frame of those is computed.
  if (!holds_times(script.recipe_of(0).map())) return map_film(std::move(script));
  return std::make_unique<FillingFilm>(std::move(script));
}

}  // namespace chaosmap
