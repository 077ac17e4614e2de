#include "features/animate/map_film.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "base/digest.h"
#include "base/errors.h"
#include "features/animate/film_store.h"
#include "features/animate/held_keyframe.h"
#include "output/held_map.h"
#include "output/sink.h"
#include "output/style.h"
#include "plan/cost.h"
#include "plan/input_warnings.h"
#include "recipe/toml.h"

namespace chaosmap {
namespace {

/// A time film keeps its whole map, at up to 10 bytes a sample, or 19 with labels.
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
  explicit MapFilm(Script script, const std::optional<std::string>& data = {})
      : script_(std::move(script)) {
    if (data) store_.emplace(*data);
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
    const bool has_bar =
        first.recipe.flag("annotate") && (colors.scale().labels == 0 || colors.shading().times);
    const bool bar_moves = has_bar && (script_.colors_move || colors.palette().decades > 0);
    std::string fingerprints;
    std::vector<std::string> warnings;
    std::vector<std::string> latest;  // Either end of a zoom may have the worst warnings.
    for (int frame = 0; frame < script_.frames; ++frame) {
      if (progress.cancelled) throw Interrupted();
      MapPlan plan = plan_of(frame, draft_plan);
      works_.push_back(frame_work_of(plan));
      cheapest_ = std::min(cheapest_, works_.back().cost);
      fingerprints += plan.recipe.fingerprint();
      if (script_.shares) views_.emplace_back(plan);
      if (bar_moves) colors = resolve_colors(plan);
      make_room_for(plan, colors);
      if (!plan.method_warnings.empty()) latest = plan.method_warnings;
      if (warnings.empty()) warnings = latest;
    }
    for (const std::string& warning : latest) {
      if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    }
    info_.warnings.insert(info_.warnings.end(), warnings.begin(), warnings.end());
    std::ranges::move(frame_warnings(first.recipe, colors.palette()),
                      std::back_inserter(info_.warnings));
    warn_of_end_frames(first, plan_of(script_.frames - 1));
    const std::string maps = fmt::format(
        "{}\n{} frames{}, whose settings have the digest {}", script_.summary, script_.frames,
        script_.shares ? " from keyframes" : "", digest_of(fingerprints));
    info_.identity = fmt::format("{}\n{}The first one's recipe:\n\n{}", maps, script_.identity,
                                 format_recipe(first.recipe));
    if (store_) store_->claim(maps + (first.verifies() ? ", verified" : ""));
  }

  std::int64_t work(std::span<const int> frames) const override {
    std::set<int> originals;
    for (const int frame : frames) originals.insert(original_of(frame));
    std::int64_t sum = 0;
    for (const int frame : originals) sum += work_of(works_[frame]);
    return sum;
  }

  Frame draw(int frame, Backends backends, Progress& progress) override {
    const int original = original_of(frame);
    if (!held_still_ || held_still_->first != original) {
      held_still_.emplace(original, draw_afresh(original, backends, progress));
    }
    return held_still_->second;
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

  const Script& script() const { return script_; }
  /// Of each frame, if the script shares.
  std::span<const View> views() const { return views_; }

  /// A hold repeats the first of its frames.
  int original_of(int frame) const {
    const int stop = script_.stop_at(frame);
    while (stop >= 0 && frame > 0 && script_.stop_at(frame - 1) == stop) --frame;
    return frame;
  }

  virtual Frame draw_afresh(int frame, Backends backends, Progress& progress) {
    MapPlan plan = plan_of(frame);
    PictureSink picture(plan);
    const std::optional<Fade> fade = script_.fade_of(frame);
    if (!fade) {
      paint(plan, frame, backends, std::array<BandSink*, 1>{&picture}, progress);
      return {picture.image(usual_contents(plan), clearances_), picture.recipe()};
    }
    PictureSink other(make_plan(fade->recipe));
    const Contents contents =
        paint(plan, frame, backends, std::array<BandSink*, 2>{&picture, &other}, progress);
    return framed(dissolved(picture.bare_image(), other.bare_image(), fade->weight),
                  std::move(plan), contents);
  }

  /// Takes the frame's values to each of the pictures.
  virtual Contents paint(const MapPlan& plan, int frame, Backends backends,
                         std::span<BandSink* const> pictures, Progress& progress) {
    const Contents contents =
        transfer(source_of(plan, fmt::format("frame-{:04}", frame), works_[frame], backends),
                 pictures, progress);
    note_accuracy(plan, contents.outcomes);
    return contents;
  }

  /// `work` is what the film's work counts for the plan, whatever precision the pilot then chose.
  BandSource source_of(MapPlan plan, std::string_view name, const FrameCost& work,
                       Backends backends) const {
    plan.weight = static_cast<double>(work_of(work)) / static_cast<double>(starts_to_run(plan));
    return store_ ? store_->source(name, with_times(plan), backends)
                  : computed_source(plan, backends);
  }

  /// A picture of the plan's map that was made here, inside any margins.
  Frame framed(Image map, MapPlan plan, Contents contents) const {
    const ColorMap colors = resolve_colors(plan);
    const auto margins = margins_of(plan, colors, contents += usual_contents(plan));
    return {margins ? annotate(map, *margins, clearances_) : std::move(map),
            format_recipe(plan.recipe)};
  }

  void note_accuracy(const MapPlan& plan, const Tally& tally) {
    if (tally.failed + tally.drifted <= worst_count_) return;
    worst_count_ = tally.failed + tally.drifted;
    accuracy_warnings_ = chaosmap::accuracy_warnings(plan, tally);
    for (std::string& warning : accuracy_warnings_) warning.insert(0, "in the worst frame, ");
  }

 private:
  /// Warns only of the end frames, which the user typed. Between them, a sweep may pass through
  /// values at which a parameter has no effect.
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
    const std::optional<std::string>& range = script_.given_range;
    std::ranges::move(
        picture_warnings(range ? first.recipe.with("color-range", *range) : first.recipe),
        std::back_inserter(info_.warnings));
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
  std::optional<FilmStore> store_;
  std::vector<View> views_;
  std::optional<std::pair<int, Frame>> held_still_;  ///< The last that was drawn, and its number.
  Clearances clearances_;
  std::vector<FrameCost> works_;  ///< Of each frame.
  double cheapest_ = HUGE_VAL;
  std::int64_t worst_count_ = 0;
  std::vector<std::string> accuracy_warnings_;
};

class SharingFilm final : public MapFilm {
 public:
  using MapFilm::MapFilm;

  void validate(const Progress& progress) override {
    // Two keyframes and a stop's own map, each with its values, statuses and two paintings.
    const MapPlan first = plan_of(0);
    check_memory(static_cast<std::int64_t>(2 * keyframe_samples + 1) * first.samples() *
                     (8 * first.experiment.channels() + 8),
                 "give a smaller --size or fewer --samples, or --no-share");
    MapFilm::validate(progress);
    board_ = storyboard_of(script(), views());
    for (const Keyframe& keyframe : board_.keyframes) {
      costs_.push_back(frame_work_of(draft_plan(keyframe.recipe)));
    }
  }

  std::int64_t work(std::span<const int> frames) const override {
    std::set<int> keyframes;
    std::vector<int> alone;
    std::int64_t sum = 0;
    for (const int frame : frames) {
      for (const Layer& layer : board_.layers[frame]) keyframes.insert(layer.keyframe);
      if (!board_.layers[frame].empty()) {
        sum += work_of_cutting();
      } else if (const std::optional<int> own = keyframe_of_stop(original_of(frame))) {
        keyframes.insert(*own);
      } else {
        alone.push_back(frame);
      }
    }
    for (const int keyframe : keyframes) sum += work_of(costs_[keyframe]);
    return sum + MapFilm::work(alone);
  }

 protected:
  Frame draw_afresh(int frame, Backends backends, Progress& progress) override {
    std::erase_if(held_,
                  [&](const auto& held) { return board_.keyframes[held.first].last < frame; });
    const std::vector<Layer>& layers = board_.layers[frame];
    if (layers.empty()) return MapFilm::draw_afresh(frame, backends, progress);

    std::vector<Overlay> overlays;
    Contents contents;
    for (const Layer& layer : layers) {
      HeldKeyframe& keyframe = hold(layer.keyframe, backends, progress);
      overlays.push_back(keyframe.overlay(frame, layer.opacity));
      contents += keyframe.map().contents();
    }
    MapPlan plan = held_.at(layers.front().keyframe).plan_for(script().recipe_of(frame));
    Image map = composite(plan.recipe.size("size"), overlays);
    progress.finished += static_cast<double>(work_of_cutting());
    return framed(std::move(map), std::move(plan), contents);
  }

  Contents paint(const MapPlan& plan, int frame, Backends backends,
                 std::span<BandSink* const> pictures, Progress& progress) override {
    const std::optional<int> own = keyframe_of_stop(frame);
    if (!own) return MapFilm::paint(plan, frame, backends, pictures, progress);
    Progress uncounted;
    return transfer(hold(*own, backends, progress).map().source(), pictures, uncounted);
  }

 private:
  std::int64_t work_of_cutting() const {
    return 1 + std::int64_t{views()[0].window.x.count} * views()[0].window.y.count / 16;
  }

  std::optional<int> keyframe_of_stop(int frame) const {
    const auto found = std::ranges::find(board_.keyframes, frame, &Keyframe::own_frame);
    if (found == board_.keyframes.end()) return std::nullopt;
    return static_cast<int>(found - board_.keyframes.begin());
  }

  HeldKeyframe& hold(int index, Backends backends, Progress& progress) {
    if (const auto found = held_.find(index); found != held_.end()) return found->second;
    const Keyframe& keyframe = board_.keyframes[index];
    const MapPlan plan = make_plan(keyframe.recipe);
    const std::string name = keyframe.own_frame >= 0
                                 ? fmt::format("frame-{:04}", keyframe.own_frame)
                                 : fmt::format("keyframe-{:04}", keyframe.first);
    const HeldMap map(source_of(plan, name, costs_[index], backends), progress);
    note_accuracy(plan, map.contents().outcomes);
    return held_.try_emplace(index, map, keyframe, script(), views()).first->second;
  }

  Storyboard board_;
  std::vector<FrameCost> costs_;  ///< Of each keyframe.
  std::map<int, HeldKeyframe> held_;
};

class TimeFilm final : public MapFilm {
 public:
  explicit TimeFilm(Script script)
      : MapFilm(std::move(script)), whole_(with_times(plan_of(MapFilm::info().frames - 1))) {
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
  Contents paint(const MapPlan& plan, int /*frame*/, Backends backends,
                 std::span<BandSink* const> pictures, Progress& progress) override {
    const bool is_first = !held_;
    const HeldMap& map =
        held_ ? *held_ : held_.emplace(computed_source(whole_, backends), progress);
    if (is_first) note_accuracy(whole_, map.contents().outcomes);
    const BandSource whole = map.source();
    const auto read_so_far = [&](Progress& /*progress*/, const TakeBand& take) {
      Progress uncounted;
      return whole.read(uncounted, [&](const Band& band) {
        std::vector status(band.status.begin(), band.status.end());
        hide_events_after(plan.experiment.t_max, band.values, status);
        take({band.values, status, band.confirmed, band.channels});
      });
    };
    const Contents contents = transfer({with_times(plan), read_so_far}, pictures, progress);
    progress.finished += static_cast<double>(work_of_a_frame());
    return contents;
  }

 private:
  /// To colour and encode a sample costs about this share of computing it.
  std::int64_t work_of_a_frame() const { return 1 + whole_.samples() / 32; }

  MapPlan whole_;
  std::optional<HeldMap> held_;
};

}  // namespace

std::unique_ptr<Film> map_film(Script script, const std::optional<std::string>& data) {
  if (script.shares) return std::make_unique<SharingFilm>(std::move(script), data);
  return std::make_unique<MapFilm>(std::move(script), data);
}

std::unique_ptr<Film> time_film(Script script) {
  return std::make_unique<TimeFilm>(std::move(script));
}

}  // namespace chaosmap
