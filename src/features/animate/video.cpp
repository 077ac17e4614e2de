// frames -> ffmpeg -> a nameless file -> OutputFile
//
// ffmpeg is never given the user's name for the file, which it would parse for options, protocols
// and patterns.
#include "features/animate/video.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <sstream>
#include <stdexcept>
#include <system_error>

#include "base/errors.h"
#include "base/output_file.h"
#include "base/scratch_file.h"
#include "features/animate/child_process.h"

namespace chaosmap {
namespace {

/// To choose one palette, ffmpeg holds every frame of a GIF, at 4 bytes a pixel.
constexpr double max_gif_pixels = 5e8;
/// Browsers slow a faster GIF to 10 frames a second.
constexpr double max_gif_fps = 50;

std::string encoding_of(VideoFormat format) {
  // What browsers play: even sides and 4:2:0. Left unnamed, the colour space would be guessed at.
  // From release 7.1 on, ffmpeg takes two of its tags from the frames and not from the flags.
  const std::string yuv =
      "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:out_range=tv,"
      "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 "
      "-pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "
      "-color_range tv ";
  switch (format) {
    case VideoFormat::mp4: return yuv + "-c:v libx264 -crf 18 -movflags +faststart -f mp4";
    case VideoFormat::webm:
      return yuv + "-c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -f webm";
    case VideoFormat::gif: break;
  }
  // Dither would shimmer, and a palette of one ramp hardly needs it.
  return "-vf split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none -f gif";
}

std::vector<std::string> command_for(VideoFormat format, Size size, double fps) {
  std::istringstream line(
      fmt::format("ffmpeg -v error -f rawvideo -pixel_format rgb24 -video_size {}x{} "
                  "-framerate {} -i pipe:0 {} -y file:/dev/fd/3",
                  size.width, size.height, fps, encoding_of(format)));
  std::vector<std::string> words;
  for (std::string word; line >> word;) words.push_back(word);
  return words;
}

ChildProcess start_ffmpeg(std::vector<std::string> command, ChildProcess::Files files) {
  try {
    return {std::move(command), files};
  } catch (const std::system_error& error) {
    const bool is_missing = error.code() == std::errc::no_such_file_or_directory;
    throw std::runtime_error(fmt::format(
        "a video needs ffmpeg, which {}; install it, or write numbered PNGs with -o frames/",
        is_missing ? "is not on the PATH" : "cannot be started: " + error.code().message()));
  }
}

/// Up to `most` bytes.
std::string read(const ScratchFile& file, std::int64_t offset, std::int64_t most) {
  std::string bytes(std::min(file.size() - offset, most), '\0');
  file.read(offset, std::as_writable_bytes(std::span(bytes)));
  return bytes;
}

class Video final : public FrameSink {
 public:
  Video(const std::filesystem::path& path, VideoFormat format, const FilmInfo& film, double fps)
      : frames_(film.frames),
        file_(path),
        encoded_(scratch_folder_for(path)),
        log_(scratch_folder_for(path)),
        ffmpeg_(start_ffmpeg(command_for(format, film.size, fps),
                             {.result = encoded_.descriptor(), .log = log_.descriptor()})) {}

  std::vector<int> missing() const override {
    std::vector<int> frames(frames_ - added_);
    std::iota(frames.begin(), frames.end(), added_);
    return frames;
  }

  void add(int /*frame*/, const Frame& still, const Progress& progress) override {
    if (!ffmpeg_.feed(std::as_bytes(still.image.pixels()), progress.cancelled)) {
      fail(ffmpeg_.wait(progress.cancelled).value_or("it stopped reading"));
    }
    ++added_;
  }

  void finish(const Progress& progress) override {
    if (const auto failure = ffmpeg_.wait(progress.cancelled)) fail(*failure);
    // It prints only errors, and some releases exit with 0 when the disk fills at the very end.
    if (read(log_, 0, 1 << 16).find("Error ") != std::string::npos) fail("it reported an error");
    if (encoded_.size() == 0) fail("it wrote nothing");
    constexpr std::int64_t block = 1 << 20;
    for (std::int64_t at = 0; at < encoded_.size(); at += block) {
      file_.write(read(encoded_, at, block));
    }
    file_.finish();
    if (progress.cancelled) throw Interrupted();
    file_.commit();
  }

  std::string resume_note() const override { return Interrupted().resume_note(); }

 private:
  /// ffmpeg's first complaint is the cause, and the rest follow from it.
  [[noreturn]] void fail(std::string_view how) const {
    const std::string log = read(log_, 0, 300);
    const std::string complaint = log.substr(0, log.find_first_of("\r\n"));
    throw std::runtime_error(fmt::format("ffmpeg could not make {} ({}){}{}",
                                         quote(file_.path().string()), how,
                                         complaint.empty() ? "" : ": ", complaint));
  }

  int frames_, added_ = 0;
  OutputFile file_;
  ScratchFile encoded_, log_;
  ChildProcess ffmpeg_;
};

}  // namespace

std::optional<VideoFormat> video_format(std::string_view extension) {
  if (extension == ".mp4") return VideoFormat::mp4;
  if (extension == ".webm") return VideoFormat::webm;
  if (extension == ".gif") return VideoFormat::gif;
  return std::nullopt;
}

void check_gif(const FilmInfo& film, double fps) {
  if (fps > max_gif_fps) {
    throw InvalidSetting("fps", fmt::to_string(fps),
                         fmt::format("a GIF plays at up to {}; use .mp4 for more", max_gif_fps));
  }
  const double pixels = 1.0 * film.frames * film.size.width * film.size.height;
  if (pixels <= max_gif_pixels) return;
  throw BadInput(
      fmt::format("{} frames of {} x {} are {:.3g} pixels, and a GIF may have {:g}; use "
                  "fewer --frames, a smaller --size, or .mp4",
                  film.frames, film.size.width, film.size.height, pixels, max_gif_pixels));
}

std::unique_ptr<FrameSink> open_video(const std::filesystem::path& path, VideoFormat format,
                                      const FilmInfo& film, double fps) {
  return std::make_unique<Video>(path, format, film, fps);
}

}  // namespace chaosmap
