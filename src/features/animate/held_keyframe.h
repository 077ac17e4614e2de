#pragma once

#include <map>
#include <span>
#include <vector>

#include "features/animate/compositor.h"
#include "output/held_map.h"

namespace chaosmap {

/// A keyframe's values, and what its frames see of them. To colour them for every frame would cost
/// more than to compute them. So they are painted in the colours, the relief and the t-max of every
/// few frames, and a frame between two of those mixes their paintings.
class HeldKeyframe {
 public:
  /// The keyframe, the script and the views must outlive it.
  HeldKeyframe(HeldMap map, const Keyframe& keyframe, const Script& script,
               std::span<const View> views);

  const HeldMap& map() const { return map_; }

  /// It is valid until the next call. Frames must be asked for in rising order.
  Overlay overlay(int frame, double opacity);

  /// The plan of a frame that is made from these values, and so has their precision.
  MapPlan plan_for(Recipe frame) const;

 private:
  const Patch& painting(std::size_t index);
  Region region_seen(int first, int last) const;
  Image paint(const Recipe& recipe, const Region& region) const;

  HeldMap map_;
  const Keyframe* keyframe_;
  const Script* script_;
  std::span<const View> views_;
  std::vector<int> painted_frames_;
  std::map<std::size_t, Patch> paintings_;  ///< Of at most two of those.
};

}  // namespace chaosmap
