#pragma once

#include <filesystem>

#include "base/output_file.h"
#include "graphics/chart/chart.h"
#include "graphics/look.h"

namespace chaosmap::chart {

/// A PNG or an SVG, by its extension.
class FigureFile {
 public:
  /// Open before computing: another extension, or a path that cannot be written, throws
  /// InvalidSetting.
  explicit FigureFile(const std::filesystem::path& path, Look look = {});

  /// Draws the figure and puts it on the disk, under a temporary name.
  void write(const Figure& figure);

  void commit() { file_.commit(); }

 private:
  bool svg_;
  Look look_;
  OutputFile file_;
};

}  // namespace chaosmap::chart
