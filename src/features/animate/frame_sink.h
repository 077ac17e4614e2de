// Where a film's frames go.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "compute/processor.h"
#include "features/animate/film.h"

namespace chaosmap {

class FrameSink {
 public:
  virtual ~FrameSink() = default;

  /// The frames that it lacks, in rising order.
  virtual std::vector<int> missing() const = 0;

  /// Takes the first of those. This and `finish` may throw Interrupted.
  virtual void add(int frame, const Frame& still, const Progress& progress) = 0;

  /// Call once no frames are missing.
  virtual void finish(const Progress& /*progress*/) {}

  /// Tells the user what would be kept of the work if it stopped now.
  virtual std::string resume_note() const = 0;
};

/// The checks of `open_frame_sink` that can be made before `Film::validate`. It opens nothing.
void check_frame_sink(const std::filesystem::path& path, const FilmInfo& film, double fps);

/// A video if the name ends in .mp4, .webm or .gif, and a folder of PNGs if it has no extension,
/// ends in a slash or is a folder. Throws BadInput, or std::runtime_error if ffmpeg is missing.
std::unique_ptr<FrameSink> open_frame_sink(const std::filesystem::path& path, const FilmInfo& film,
                                           double fps);

/// Draws the frames that the sink lacks, and finishes it.
void render_film(Film& film, FrameSink& sink, const Processor& processor, Progress& progress);

}  // namespace chaosmap
