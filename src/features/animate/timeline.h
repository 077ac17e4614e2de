// Where a film is at each frame, as it travels from stop to stop.
#pragma once

#include <span>
#include <vector>

#include "features/animate/options.h"

namespace chaosmap {

/// A leg is the way from one stop to the next.
struct Position {
  int leg;
  double share;  ///< Of the leg's length. It is 0 or 1 only at a stop.

  /// Counted from 0, or -1 between two stops.
  int stop() const { return share == 0 || share == 1 ? leg + static_cast<int>(share) : -1; }
};

/// How a kind of film moves unless the options say otherwise.
struct Pacing {
  bool ease;
  std::string_view hold;
  double moving_frames;  ///< Those that are not added by a hold.
};

/// A position for each frame. The legs share the time in proportion to their `lengths`. Throws
/// BadInput if there are too few frames for the stops and their holds.
std::vector<Position> timeline_of(std::span<const double> lengths, const FilmOptions& options,
                                  const Pacing& pacing);

/// Goes from 0 to 1 as `share` does, and is level at both ends.
inline double smoothstep(double share) { return share * share * (3 - 2 * share); }

}  // namespace chaosmap
