#include "features/animate/frame_folder.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <numeric>
#include <system_error>

#include "base/errors.h"
#include "base/output_file.h"
#include "features/animate/frame_file.h"
#include "recipe/toml.h"
#include "store/lock.h"

namespace chaosmap {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view note_name = "chaosmap-film.txt";
/// The first release wrote the film's identity alone.
constexpr std::string_view note_heading = "chaosmap film, format 2\n";

std::string frame_name(int frame) { return fmt::format("frame-{:04}.png", frame); }
static_assert(max_frames <= 10'000, "or the names would not sort");

bool is_a_frame(const fs::directory_entry& entry) {
  const std::string name = entry.path().filename();
  return name.starts_with("frame-") && name.ends_with(".png");
}

bool holds_frames(const fs::path& path) {
  std::error_code absent;
  return std::any_of(fs::directory_iterator(path, absent), fs::directory_iterator(), is_a_frame);
}

[[noreturn]] void refuse(const fs::path& path, std::string_view why) {
  throw InvalidSetting("output", path.string(), why);
}

fs::path created(const fs::path& path) {
  std::error_code error;
  fs::create_directory(path, error);
  if (error == std::errc::file_exists) refuse(path, "is a file; name a folder for the frames");
  if (error) refuse(path, "cannot be created: " + error.message());
  return path;
}

class FrameFolder final : public FrameSink {
 public:
  FrameFolder(const fs::path& path, const FilmInfo& film)
      : folder_(created(path)), film_(film), missing_(film.frames) {
    std::iota(missing_.begin(), missing_.end(), 0);
    OutputFile note(path / note_name);
    lock_ = FolderLock::take(folder_, std::chrono::milliseconds(500));
    if (!lock_) refuse(path, "another run is writing frames there; wait for it, or name another");
    const std::string text = std::string(has_first_rules(path) ? "" : note_heading) + film.identity;
    if (folder_.read(note_name, text.size()) == text) {
      std::erase_if(missing_, [&](int frame) { return holds(frame); });
      return;
    }
    if (holds_frames(path)) {
      refuse(path, "holds the frames of another film; remove them, or name another folder");
    }
    note.write(text);
    note.commit();
  }

  std::vector<int> missing() const override { return missing_; }

  void add(int frame, const Frame& still, const Progress& /*progress*/) override {
    OutputFile file(folder_.path() / frame_name(frame));
    file.write(frame_file(film_, frame, still));
    file.commit();
    std::erase(missing_, frame);
  }

  std::string resume_note() const override {
    return fmt::format("{} has {} of {} frames, and the same command makes the rest",
                       quote(folder_.path().string()), film_.frames - std::ssize(missing_),
                       film_.frames);
  }

 private:
  bool holds(int frame) const {
    // Enough for any encoder, even with a byte for each row and pixels that do not compress.
    const std::size_t most_bytes =
        std::size_t{5} * film_.size.width * film_.size.height + max_recipe_bytes;
    const std::optional<std::string> png = folder_.read(frame_name(frame), most_bytes);
    return png && is_frame_file(film_, frame, *png);
  }

  Folder folder_;
  std::unique_ptr<FolderLock> lock_;
  FilmInfo film_;
  std::vector<int> missing_;
};

}  // namespace

bool has_first_rules(const fs::path& path) {
  std::string line;
  return std::getline(std::ifstream(path / note_name), line) && line + '\n' != note_heading &&
         holds_frames(path);
}

std::unique_ptr<FrameSink> open_frame_folder(const fs::path& path, const FilmInfo& film) {
  return std::make_unique<FrameFolder>(path, film);
}

}  // namespace chaosmap
