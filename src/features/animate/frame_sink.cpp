#include "features/animate/frame_sink.h"

#include <omp.h>

#include <system_error>

#include "base/errors.h"
#include "features/animate/frame_folder.h"
#include "features/animate/video.h"
#include "output/extension.h"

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

void check_frame_sink(const std::filesystem::path& path, const FilmInfo& film, double fps) {
  if (format_of(path) == VideoFormat::gif) check_gif(film, fps);
  const std::filesystem::path folder =
      (path.has_filename() ? path : path.parent_path()).parent_path();
  std::error_code error;
  if (!folder.empty() && !exists(folder, error) && !error) {
    throw InvalidSetting("output", path.string(), "its folder does not exist; create that first");
  }
}

std::unique_ptr<FrameSink> open_frame_sink(const std::filesystem::path& path, const FilmInfo& film,
                                           double fps) {
  check_frame_sink(path, film, fps);
  const auto format = format_of(path);
  return format ? open_video(path, *format, film, fps) : open_frame_folder(path, film);
}

void render_film(Film& film, FrameSink& sink, const Processor& processor, Progress& progress) {
  omp_set_num_threads(processor.threads);
  const std::vector<Backend*> backends = processor.backends();
  try {
    for (const int frame : sink.missing()) {
      if (progress.cancelled) throw Interrupted();
      sink.add(frame, film.draw(frame, backends, progress), progress);
    }
    sink.finish(progress);
  } catch (const Interrupted&) {
    throw Interrupted(sink.resume_note());
  }
}

}  // namespace chaosmap
