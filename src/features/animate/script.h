// The recipe of each frame in a film of maps.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "features/animate/options.h"
#include "features/animate/timeline.h"
#include "integrate/status.h"
#include "integrate/values.h"
#include "recipe/recipe.h"

namespace chaosmap {

/// The same map in other colours, and how much of a frame's picture is made of those.
struct Fade {
  Recipe recipe;
  double weight;
};

struct Script {
  int frames;
  /// It may run a pilot, the first time. Throws BadInput for a value past its limits.
  std::function<Recipe(int frame)> recipe_of;
  std::string summary;
  std::vector<std::string> warnings;
  std::string_view swept;           ///< The setting that a sweep varies.
  std::vector<Position> positions;  ///< Of each frame, if the film lands on stops.
  std::function<std::optional<Fade>(int frame)> fade_of = [](int) { return std::optional<Fade>(); };
  /// What else tells this film from another, besides its first recipe and its frames' fingerprints.
  std::string identity;
  bool colors_move = false;  ///< Whether the frames differ in their range of colours.
  bool shares = false;       ///< Whether they may be cut from keyframes.
  /// The `color-range` that was asked for, where the first frame has one of the film's choosing.
  std::optional<std::string> given_range;

  /// Which stop the frame shows, or -1 for none.
  int stop_at(int frame) const { return positions.empty() ? -1 : positions.at(frame).stop(); }
};

/// Makes a map look as it would with an earlier t-max. Each sample's last value is its time.
void hide_events_after(double t_max, ConstValues values, std::span<Status> status);

/// Each frame narrows the window by the same ratio, and the target keeps its place in the picture.
Script zoom_script(const Recipe& recipe, const FilmOptions& options);

/// Whether it is a real number, which can run smoothly from one value to another.
bool can_be_swept(const Setting& setting);

/// One setting goes from one value to another.
Script sweep_script(const Recipe& recipe, const FilmOptions& options);

/// Only t-max differs between frames. It rises to the recipe's own.
Script time_script(const Recipe& recipe, const FilmOptions& options);

}  // namespace chaosmap
