// The maps of a film, kept as a folder of ordinary stores. With them, the film can be resumed or
// made in other colours without computing them again.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "output/source.h"

namespace chaosmap {

class FilmStore {
 public:
  /// Throws InvalidSetting unless the path is free, an empty folder, or a film's. It writes
  /// nothing.
  explicit FilmStore(std::filesystem::path path);

  /// Says which film's maps are wanted. Throws InvalidSetting if the folder holds another's.
  void claim(std::string_view identity);

  /// Computes what the folder lacks of the map, and reads it from there. `Progress` ends where it
  /// would for a `computed_source`.
  BandSource source(std::string_view name, const MapPlan& plan, Backends backends) const;

 private:
  std::filesystem::path path_;
  std::string note_;
};

}  // namespace chaosmap
