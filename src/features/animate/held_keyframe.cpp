#include "features/animate/held_keyframe.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "graphics/painter.h"
#include "output/colors.h"

namespace chaosmap {
namespace {

constexpr int frames_a_painting = 12;
/// In a fast film, so many frames would see the colours change too much to be mixed.
constexpr int fewest_intervals = 4;

}  // namespace

HeldKeyframe::HeldKeyframe(HeldMap map, const Keyframe& keyframe, const Script& script,
                           std::span<const View> views)
    : map_(std::move(map)), keyframe_(&keyframe), script_(&script), views_(views) {
  if (keyframe.own_frame >= 0) {
    painted_frames_ = {keyframe.own_frame};
    return;
  }
  const int steps = keyframe.last - keyframe.first;
  const int intervals = std::min(steps, std::max(steps / frames_a_painting, fewest_intervals));
  painted_frames_ = {keyframe.first};
  for (int i = 1; i <= intervals; ++i) {
    painted_frames_.push_back(keyframe.first + steps * i / intervals);
  }
}

Overlay HeldKeyframe::overlay(int frame, double opacity) {
  const std::size_t passed =
      std::ranges::upper_bound(painted_frames_, frame) - painted_frames_.begin();
  const std::size_t before = std::max<std::size_t>(passed, 1) - 1;
  const std::size_t after = std::min(before + 1, painted_frames_.size() - 1);
  paintings_.erase(paintings_.begin(), paintings_.lower_bound(before));
  const double gap = painted_frames_[after] - painted_frames_[before];
  return {.patches = {&painting(before), &painting(after)},
          .later = gap > 0 ? (frame - painted_frames_[before]) / gap : 0,
          .place = footprint_of(views_[frame].window, map_.plan().plane),
          .opacity = opacity};
}

MapPlan HeldKeyframe::plan_for(Recipe frame) const {
  frame.resolve("precision", name_of(map_.plan().experiment.precision));
  return make_plan(std::move(frame));
}

const Patch& HeldKeyframe::painting(std::size_t index) {
  if (const auto found = paintings_.find(index); found != paintings_.end()) return found->second;
  const Region region = region_seen(
      index > 0 ? painted_frames_[index - 1] : keyframe_->first,
      index + 1 < painted_frames_.size() ? painted_frames_[index + 1] : keyframe_->last);
  const int frame = painted_frames_[index];
  Image image = paint(script_->recipe_of(frame), region);
  if (const std::optional<Fade> fade = script_->fade_of(frame)) {
    image = dissolved(image, paint(fade->recipe, region), fade->weight);
  }
  return paintings_.emplace(index, Patch{region, std::move(image)}).first->second;
}

/// What those frames see, and a sample more on each side for the slopes of relief.
Region HeldKeyframe::region_seen(int first, int last) const {
  const MapPlan& plan = map_.plan();
  Range columns{HUGE_VAL, -HUGE_VAL};
  Range rows = columns;
  for (const View& view : views_.subspan(first, last - first + 1)) {
    const Footprint place = footprint_of(view.window, plan.plane);
    columns = {std::min(columns.lo, place.columns.lo), std::max(columns.hi, place.columns.hi)};
    rows = {std::min(rows.lo, place.rows.lo), std::max(rows.hi, place.rows.hi)};
  }
  const int left = std::max(static_cast<int>(columns.lo) - 1, 0);
  const int top = std::max(static_cast<int>(rows.lo) - 1, 0);
  return {left, top, std::min(static_cast<int>(columns.hi) + 2, plan.width()) - left,
          std::min(static_cast<int>(rows.hi) + 2, plan.height()) - top};
}

Image HeldKeyframe::paint(const Recipe& recipe, const Region& region) const {
  MapPlan frame = plan_for(recipe);
  const ColorMap colors = resolve_colors(frame);
  // Relief measures slopes against all that it is given, and should against the frame.
  const auto [columns, rows] = footprint_of(frame.plane, map_.plan().plane);
  Shading shading = colors.shading();
  shading.relief *= std::sqrt((columns.hi - columns.lo) * (rows.hi - rows.lo) /
                              static_cast<double>(region.samples()));

  const double t_max = holds_times(frame.experiment.map) ? frame.experiment.t_max : HUGE_VAL;
  const Size size{region.width, region.height};
  const int channels = map_.plan().experiment.channels();
  Painter painter(ColorMap(colors.palette(), colors.scale(), shading), {size, size, channels});
  Region passed{0, 0, map_.plan().width(), 0};
  Tile strip;
  Progress uncounted;
  map_.source().read(uncounted, [&](const Band& band) {
    passed.top += passed.height;
    passed.height = static_cast<int>(std::ssize(band.status) / passed.width);
    const int top = std::max(region.top, passed.top);
    const int bottom = std::min(region.top + region.height, passed.top + passed.height);
    if (top >= bottom) return;
    strip.reset({region.left, top, region.width, bottom - top}, !band.confirmed.empty(),
                band.values.is_single(), channels);
    strip.copy_from(band, passed);
    hide_events_after(t_max, strip.values(), strip.status);
    painter.add_rows(strip.values(), strip.status, strip.confirmed);
  });
  return std::move(painter).finish();
}

}  // namespace chaosmap
