// From a recipe to files.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/compute.h"
#include "engine/plan.h"
#include "engine/processor.h"
#include "image/annotate.h"
#include "image/color_map.h"
#include "image/encode.h"
#include "io/output_file.h"

namespace chaosmap {

struct Destinations {
  std::optional<std::filesystem::path> picture;
  std::optional<std::filesystem::path> data;
  std::optional<std::filesystem::path> mask;  ///< Which samples were confirmed.
};

struct RenderReport {
  Computed computed;
  double encoding_seconds = 0;  ///< Colouring, compressing and writing.
  std::vector<std::string> warnings;
  Verification verification;
};

class Render {
 public:
  /// Checks everything and opens the files, so that bad input throws before any work is done.
  Render(Recipe recipe, const Destinations& destinations);

  const Plan& plan() const { return plan_; }

  /// Call once. If it throws, old files of the same names are as they were.
  RenderReport run(const Processor& processor, Progress& progress);

 private:
  void open_picture(const std::filesystem::path& path);
  void open_mask(const Destinations& destinations);
  Annotation annotation(const Tally& tally, bool any_unconfirmed) const;

  Plan plan_;
  ColorMap colors_;
  PictureFormat format_ = PictureFormat::png;
  std::optional<OutputFile> picture_, data_, mask_;
};

/// What to tell the user about pendulums that drifted or failed.
std::vector<std::string> accuracy_warnings(const Plan& plan, const Tally& tally);

}  // namespace chaosmap
