#include "animate/reel.h"

#include <omp.h>

#include <system_error>

#include "animate/frame_folder.h"
#include "animate/video.h"
#include "engine/extension.h"
#include "support/errors.h"

namespace chaosmap {
namespace {

/// Nothing for a folder.
std::optional<VideoFormat> format_of(const std::filesystem::path& path) {
  if (path.empty()) throw InvalidSetting("output", "", "needs the name of a video or a folder");
  if (!path.has_extension()) return std::nullopt;
  if (const auto format = video_format(extension_of(path))) return format;
  if (std::error_code absent; is_directory(path, absent)) return std::nullopt;
  throw InvalidSetting("output", path.string(),
                       "must end in .mp4, .webm or .gif, or in / for a folder of numbered PNGs");
}

}  // namespace

void check_reel(const std::filesystem::path& path, const Outline& film, double fps) {
  if (format_of(path) == VideoFormat::gif) check_gif(film, fps);
  const std::filesystem::path folder =
      (path.has_filename() ? path : path.parent_path()).parent_path();
  std::error_code error;
  if (!folder.empty() && !exists(folder, error) && !error) {
    throw InvalidSetting("output", path.string(), "its folder does not exist; create that first");
  }
}

std::unique_ptr<Reel> open_reel(const std::filesystem::path& path, const Outline& film,
                                double fps) {
  check_reel(path, film, fps);
  const auto format = format_of(path);
  return format ? open_video(path, *format, film, fps) : open_frame_folder(path, film);
}

void shoot(Film& film, Reel& reel, const Processor& processor, Progress& progress) {
  omp_set_num_threads(processor.threads);
  const std::vector<Backend*> crew = processor.crew();
  try {
    for (const int frame : reel.missing()) {
      if (progress.cancelled) throw Interrupted();
      reel.add(frame, film.draw(frame, crew, progress), progress);
    }
    reel.finish(progress);
  } catch (const Interrupted&) {
    throw Interrupted(reel.aftermath());
  }
}

}  // namespace chaosmap
