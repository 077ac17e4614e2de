#include "features/animate/film_store.h"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "base/errors.h"
#include "compute/store_filler.h"

namespace chaosmap {
namespace {

constexpr std::string_view maps_note_name = "chaosmap-maps.txt";

bool has_maps_note(const std::filesystem::path& path) {
  std::error_code absent;
  return exists(path / maps_note_name, absent);
}

[[noreturn]] void refuse_data(const std::filesystem::path& path, std::string_view why) {
  throw InvalidSetting("data", path.string(), why);
}

}  // namespace

FilmStore::FilmStore(std::filesystem::path path) : path_(std::move(path)) {
  if (path_.empty()) refuse_data(path_, "needs the name of a folder");
  std::error_code absent;
  if (!exists(path_, absent)) {
    const auto parent = (path_.has_filename() ? path_ : path_.parent_path()).parent_path();
    if (parent.empty() || is_directory(parent, absent)) return;
    refuse_data(path_, "its folder does not exist; create that first");
  }
  if (!is_directory(path_, absent)) refuse_data(path_, "is a file; name a folder for the maps");
  if (!has_maps_note(path_) && !Folder(path_).is_vacant()) {
    refuse_data(path_, "holds other things than a film's maps; name a new folder");
  }
}

void FilmStore::claim(std::string_view identity) {
  note_ = fmt::format("The maps of a chaosmap film, format 1\n{}\n", identity);
  if (!has_maps_note(path_) || Folder(path_).read(maps_note_name, note_.size()) == note_) return;
  refuse_data(path_,
              "holds the maps of another film; only the colours may change, so keep its other "
              "settings and its timing, or name another folder");
}

BandSource FilmStore::source(std::string_view name, const MapPlan& plan, Backends backends) const {
  if (!has_maps_note(path_)) {
    std::error_code error;
    create_directory(path_, error);
    if (error) refuse_data(path_, "cannot be created: " + error.message());
    Folder(path_).write(maps_note_name, note_, Folder::Flush::now);
  }
  const std::filesystem::path store = path_ / fmt::format("{}.zarr", name);
  return {plan, [=](Progress& progress, const TakeBand& take) {
            StoreFiller filler(plan, store, progress);
            progress.finished +=
                plan.weight * static_cast<double>(starts_to_run(plan) - filler.starts_to_run());
            Verification verification;
            const Tally tally = filler.fill(backends, progress, verification).tally;
            filler.read_back(progress, take);
            return Drift{tally.drifted, tally.starts()};
          }};
}

}  // namespace chaosmap
