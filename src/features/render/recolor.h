// A new picture of stored values, with no integration.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "graphics/picture_writer.h"
#include "output/source.h"

namespace chaosmap {

/// Whether `Recolor` can change it: the picture's settings, and its size.
bool can_recolor(const Setting& setting);

/// The recipe of the new picture. A size at which each pixel is N by N of the stored samples can be
/// said in a recipe; for any other, it keeps the size that gives the same values.
MapPlan recolored(MapPlan plan, const Recipe& changes);

class Recolor {
 public:
  /// `changes` has only settings that `can_recolor`. Checks everything and opens the picture, so
  /// that bad input throws before any work is done.
  Recolor(std::unique_ptr<Source> source, const Recipe& changes,
          const std::filesystem::path& picture);

  /// Where `Progress` ends.
  std::int64_t samples() const { return plan_.samples(); }

  /// Call once. Returns warnings.
  std::vector<std::string> run(Progress& progress);

 private:
  std::unique_ptr<Source> source_;
  MapPlan plan_;
  ColorMap colors_;
  Size pixels_;
  PictureWriter picture_;
};

}  // namespace chaosmap
