// A film is a checked list of frames, any of which can be drawn.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compute/processor.h"
#include "features/animate/options.h"
#include "graphics/image.h"
#include "graphics/palette.h"
#include "recipe/recipe.h"

namespace chaosmap {

struct Frame {
  Image image;
  std::string recipe;
};

/// For what the recipe asks of a picture's file that a frame cannot have.
std::vector<std::string> frame_warnings(const Recipe& recipe, const Palette& palette);

/// What is known of a film before any of it is drawn.
struct FilmInfo {
  int frames = 0;
  Size size;             ///< Of every frame, margins included.
  std::string summary;   ///< One line, for people.
  std::string identity;  ///< Two films have the same frames if they have the same text here.
  std::vector<std::string> warnings;
  std::string chief_cost;                      ///< The main reason, if the work is long.
  std::function<Recipe(int frame)> recipe_of;  ///< Only for a film of maps.
};

class Film {
 public:
  virtual ~Film() = default;

  /// Until `validate`, it lacks margins, warnings and its identity.
  virtual const FilmInfo& info() const = 0;

  /// Checks every frame's settings, which takes seconds for the longest films, and completes the
  /// info. Call once, before what follows. Throws BadInput or Interrupted.
  virtual void validate(const Progress& /*progress*/) {}

  /// How far `Progress` goes as these frames are drawn.
  virtual std::int64_t work(std::span<const int> frames) const = 0;

  /// Frames must be asked for in rising order. One does not depend on which came before it. Throws
  /// Interrupted if `progress` is cancelled.
  virtual Frame draw(int frame, Backends backends, Progress& progress) = 0;

  /// What to tell the user about the frames drawn so far.
  virtual std::vector<std::string> accuracy_warnings() const = 0;

  /// The steps so far and their seconds, if it times those apart from colouring and encoding.
  virtual std::optional<Tally> integration() const { return {}; }
};

/// Checks the options and the limits, and computes nothing but pilots. A tour goes by the options'
/// stops, and not by the recipe. Throws BadInput.
std::unique_ptr<Film> make_film(const Recipe& recipe, const FilmOptions& typed);

}  // namespace chaosmap
