#pragma once

#include <optional>
#include <string_view>

#include "features/animate/frame_sink.h"

namespace chaosmap {

enum class VideoFormat { mp4, webm, gif };

/// From an extension in lower case, with its dot.
std::optional<VideoFormat> video_format(std::string_view extension);

/// Throws BadInput for a film that is too large or too fast for a GIF.
void check_gif(const FilmInfo& film, double fps);

/// A file that ffmpeg encodes, and that appears whole or not at all. Throws InvalidSetting for a
/// path that cannot be written, and std::runtime_error if ffmpeg cannot be started.
std::unique_ptr<FrameSink> open_video(const std::filesystem::path& path, VideoFormat format,
                                      const FilmInfo& film, double fps);

}  // namespace chaosmap
