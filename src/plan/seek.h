// Moves a window to the nearest place that has detail. It goes by the map's values alone, so it
// serves any system, and its answer is the same at every size and on every machine.
#pragma once

#include <optional>
#include <string>

#include "backend.h"
#include "base/geometry.h"
#include "recipe/recipe.h"

namespace chaosmap {

struct Sought {
  /// The last two are what is left where no saddle or eye is near.
  enum class Kind { saddle, eye, bend, stripes };

  Kind kind;
  Point offset;   ///< From the old centre, in widths and heights of the window.
  Recipe recipe;  ///< With the same extent, around the new centre.

  /// As in "moved 0.4 widths to a saddle".
  std::string text() const;
};

/// Looks up to five widths away, which after a tenfold zoom is the whole of the picture before.
/// There is nothing if all of that is smooth or noise. It takes at most about a second or two of
/// the caller's thread. Throws BadInput, or Interrupted once `progress` is cancelled.
std::optional<Sought> seek_detail(const Recipe& recipe, const Progress& progress);

}  // namespace chaosmap
