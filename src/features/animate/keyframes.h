// Frames that follow each other show nearly the same starts. A keyframe is one ordinary map that
// covers a run of them at a finer pitch, so that they can all be cut from it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "features/animate/script.h"
#include "plan/map_plan.h"

namespace chaosmap {

/// A keyframe has at most so many times the samples of a frame. In a zoom, it then lasts while the
/// window halves.
constexpr double keyframe_samples = 4;

/// What decides which frames can share a map.
struct View {
  explicit View(const MapPlan& plan);

  Axes window;
  double t_max;
  std::string experiment;  ///< A digest of all else that decides the values.
};

/// Where a window lies in a map, in the map's samples from its top left corner.
struct Footprint {
  Range columns, rows;
};

Footprint footprint_of(const Axes& window, const Axes& map);

struct Keyframe {
  Recipe recipe;
  int first, last;  ///< The frames that use it.
  /// If it is not negative, the map is that frame's own, at a stop. Its neighbours fade into it, so
  /// that the exact picture does not appear with a jolt. It may not reach to their edges.
  int own_frame = -1;
};

/// A keyframe's picture, laid over those of the layers before it.
struct Layer {
  int keyframe;
  double opacity;
};

struct Storyboard {
  std::vector<Keyframe> keyframes;
  /// For each frame. One that has none is computed by itself: it is at a stop, or too few of its
  /// neighbours could share with it.
  std::vector<std::vector<Layer>> layers;
};

/// There is a view for each of the script's frames. The colours have no say in the result.
Storyboard storyboard_of(const Script& script, std::span<const View> views);

}  // namespace chaosmap
