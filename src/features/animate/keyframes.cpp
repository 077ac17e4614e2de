#include "features/animate/keyframes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "base/digest.h"
#include "base/errors.h"
#include "plan/reframe.h"

namespace chaosmap {
namespace {

using physics::F64x2;

/// Where samples are as wide as pixels, a picture is sharp when the two line up and soft when they
/// do not, which shimmers. So a keyframe is this much finer than its average frame. In a steady
/// zoom that costs nothing, since it must be as fine as its narrowest frame anyway.
constexpr double mean_oversampling = 1.4;
/// One keyframe fades into the next over a fifth of its frames, but no more than these.
constexpr int longest_fade = 20;
/// A stop's own picture fades in over so many frames, if their edges are within this share of its.
constexpr int landing_frames = 12;
constexpr double landing_slack = 0.03;

/// The edges of `axis`, measured from `origin`.
Range edges_from(const Wide& origin, const PlaneAxis& axis) {
  const double middle = (F64x2(axis.center) - F64x2(origin)).hi;
  return {middle - axis.width.hi / 2, middle + axis.width.hi / 2};
}

/// One side of a keyframe, as frames are added to it.
class Cover {
 public:
  explicit Cover(const PlaneAxis& first) : first_(first) {}

  void add(const PlaneAxis& axis) {
    const auto [lo, hi] = edges_from(first_.center, axis);
    edges_ = {std::min(edges_.lo, lo), std::max(edges_.hi, hi)};
    const double pitch = axis.width.hi / axis.count;
    finest_ = std::min(finest_, pitch);
    log_pitches_ += std::log(pitch);
    ++frames_;
  }

  double samples() const {
    const double pitch = std::min(finest_, std::exp(log_pitches_ / frames_) / mean_oversampling);
    return std::ceil((edges_.hi - edges_.lo) / pitch);
  }

  PlaneAxis axis() const {
    PlaneAxis axis = first_;
    axis.center = wide_of(F64x2(first_.center) + F64x2((edges_.lo + edges_.hi) / 2));
    axis.width = {edges_.hi - edges_.lo};
    axis.count = static_cast<std::int32_t>(samples());
    return axis;
  }

 private:
  PlaneAxis first_;
  Range edges_{0, 0};
  double finest_ = HUGE_VAL, log_pitches_ = 0;
  int frames_ = 0;
};

/// For as many frames from `first` on as one map can serve. There is none unless it reaches past
/// the frame `covered`, and costs less than the frames that it adds.
std::optional<Keyframe> keyframe_from(int first, int covered, const Script& script,
                                      std::span<const View> views) {
  const Axes& opening = views[first].window;
  const double samples_a_frame = 1.0 * opening.x.count * opening.y.count;
  Cover x(opening.x);
  Cover y(opening.y);
  double t_max = 0;
  int end = first;
  for (; end < script.frames && script.stop_at(end) < 0 &&
         views[end].experiment == views[first].experiment;
       ++end) {
    Cover wider = x;
    Cover taller = y;
    wider.add(views[end].window.x);
    taller.add(views[end].window.y);
    if (wider.samples() * taller.samples() > keyframe_samples * samples_a_frame) break;
    x = wider;
    y = taller;
    t_max = std::max(t_max, views[end].t_max);
  }
  if (end <= covered + 1 || end == first) return std::nullopt;
  if (x.samples() * y.samples() >= (end - first) * samples_a_frame) return std::nullopt;

  try {
    Recipe recipe = script.recipe_of(first)
                        .with("size", fmt::format("{}x{}", x.axis().count, y.axis().count))
                        .with("samples", "1")
                        .with("t-max", fmt::to_string(t_max));
    recipe = with_axes(std::move(recipe), x.axis(), y.axis());
    draft_plan(recipe);
    return Keyframe{std::move(recipe), first, end - 1};
  } catch (const BadInput&) {
    return std::nullopt;  // Its samples are closer than any precision can tell apart.
  }
}

bool is_near(const Axes& window, const Axes& stop) {
  const Footprint place = footprint_of(window, stop);
  const auto is_close = [](const Range& edges, double count) {
    return std::max(std::abs(edges.lo), std::abs(edges.hi - count)) <= landing_slack * count;
  };
  return is_close(place.columns, stop.x.count) && is_close(place.rows, stop.y.count);
}

/// For the stop that is shown in the frames from `first` to `last`.
void add_landing(Storyboard& board, int first, int last, const Script& script,
                 std::span<const View> views) {
  const int index = static_cast<int>(board.keyframes.size());
  const auto fade_from = [&](int edge, int direction) {
    int count = 0;
    for (int frame = edge + direction;
         count < landing_frames && frame >= 0 && frame < script.frames &&
         !board.layers[frame].empty() && is_near(views[frame].window, views[edge].window);
         frame += direction) {
      ++count;
    }
    for (int i = 1; i <= count; ++i) {
      board.layers[edge + i * direction].push_back({index, smoothstep(1 - i / (count + 1.0))});
    }
    return edge + count * direction;
  };
  const Keyframe landing{script.recipe_of(first), fade_from(first, -1), fade_from(last, 1), first};
  if (landing.first < first || landing.last > last) board.keyframes.push_back(landing);
}

}  // namespace

View::View(const MapPlan& plan) : window(plan.plane), t_max(plan.experiment.t_max) {
  std::string texts;
  for (const Setting& setting : plan.recipe.settings()) {
    const std::string_view name = setting.name;
    const bool is_of_window =
        name == "center" || name == "span" || name == "x-range" || name == "y-range";
    // A map of times also holds the maps of all earlier times.
    const bool can_be_cut = name == "t-max" && holds_times(plan.experiment.map);
    const bool counts = setting.decides == Setting::Decides::values && name != "preset";
    if (!counts || is_of_window || can_be_cut || plan.recipe.ignores(name)) continue;
    texts += plan.recipe.text(name) + '\n';
  }
  experiment = digest_of(texts);
}

Footprint footprint_of(const Axes& window, const Axes& map) {
  const auto in_samples = [](double offset, const PlaneAxis& axis) {
    return (0.5 + offset / axis.width.hi) * axis.count;
  };
  const auto [left, right] = edges_from(map.x.center, window.x);
  const auto [bottom, top] = edges_from(map.y.center, window.y);
  return {.columns = {in_samples(left, map.x), in_samples(right, map.x)},
          .rows = {in_samples(-top, map.y), in_samples(-bottom, map.y)}};
}

Storyboard storyboard_of(const Script& script, std::span<const View> views) {
  Storyboard board;
  board.layers.resize(script.frames);
  int covered = -1;  // The last frame that has a keyframe so far.
  for (int first = 0; first < script.frames;) {
    std::optional<Keyframe> keyframe = keyframe_from(first, covered, script, views);
    if (!keyframe) {
      ++first;
      continue;
    }
    for (int frame = first; frame <= keyframe->last; ++frame) {
      const double opacity =
          frame > covered ? 1 : smoothstep((frame - first + 1.0) / (covered - first + 2));
      board.layers[frame].push_back({static_cast<int>(board.keyframes.size()), opacity});
    }
    covered = keyframe->last;
    first = covered + 1 - std::min((covered + 1 - first) / 5, longest_fade);
    board.keyframes.push_back(std::move(*keyframe));
  }
  for (int first = 0, last = 0; first < script.frames; first = ++last) {
    if (script.stop_at(first) < 0) continue;
    while (last + 1 < script.frames && script.stop_at(last + 1) == script.stop_at(first)) ++last;
    add_landing(board, first, last, script, views);
  }
  return board;
}

}  // namespace chaosmap
