// Where a film's frames go.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "animate/film.h"
#include "engine/processor.h"

namespace chaosmap {

class Reel {
 public:
  virtual ~Reel() = default;

  /// The frames that it lacks, in rising order.
  virtual std::vector<int> missing() const = 0;

  /// Takes the first of those. This and `finish` may throw Interrupted.
  virtual void add(int frame, const Still& still, const Progress& progress) = 0;

  /// Once it lacks none.
  virtual void finish(const Progress& /*progress*/) {}

  /// What would be left of the work if it stopped now.
  virtual std::string aftermath() const = 0;
};

/// The refusals of `open_reel` that need no rehearsal, and open nothing.
void check_reel(const std::filesystem::path& path, const Outline& film, double fps);

/// A video if the name ends in .mp4, .webm or .gif, and a folder of PNGs if it has no extension,
/// ends in a slash or is a folder. Throws BadInput, or std::runtime_error if ffmpeg is missing.
std::unique_ptr<Reel> open_reel(const std::filesystem::path& path, const Outline& film, double fps);

/// Draws the frames that the reel lacks, and finishes it.
void shoot(Film& film, Reel& reel, const Processor& processor, Progress& progress);

}  // namespace chaosmap
