// From a recipe to files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/output_file.h"
#include "compute/compute.h"
#include "compute/processor.h"
#include "compute/store_filler.h"
#include "graphics/color_map.h"
#include "graphics/picture_writer.h"
#include "plan/map_plan.h"

namespace chaosmap {

struct Destinations {
  std::optional<std::filesystem::path> picture;
  std::optional<std::filesystem::path> data;  ///< A .npy file, or a .zarr store.
  std::optional<std::filesystem::path> mask;  ///< Which samples were confirmed.
};

struct RenderReport {
  Computed computed;
  /// Colouring, compressing and writing, where no computing hid them.
  double encoding_seconds = 0;
  std::vector<std::string> warnings;
  Verification verification;     ///< With a store, only of the samples that this run computed.
  std::int64_t unconfirmed = 0;  ///< In the whole map.
};

class Render {
 public:
  /// Checks everything and opens the files, so that bad input throws before any work is done.
  Render(Recipe recipe, const Destinations& destinations);
  Render(const Render&) = delete;
  Render& operator=(const Render&) = delete;

  const MapPlan& plan() const { return plan_; }

  /// Opens or creates the store, if there is to be one, and finds what it lacks; that too throws
  /// for bad input. `run` does it if the caller has not.
  const StoreFiller* open_store(const Progress& progress);

  /// Where `Progress` ends, once any store is open.
  std::int64_t pendulums_to_run() const;

  /// Call once. If it throws, old files of the same names are as they were, and a store keeps the
  /// chunks that were finished.
  RenderReport run(const Processor& processor, Progress& progress);

 private:
  void open_data(const std::filesystem::path& path);
  void open_mask(const Destinations& destinations);
  RenderReport produce(Backends backends, Progress& progress);

  MapPlan plan_;
  ColorMap colors_;
  ComputeLimits limits_;
  std::optional<PictureWriter> picture_;
  std::optional<OutputFile> data_, mask_;
  std::optional<std::filesystem::path> store_path_;
  std::optional<StoreFiller> store_;
};

/// What to tell the user about pendulums that drifted or failed.
std::vector<std::string> accuracy_warnings(const MapPlan& plan, const Tally& tally);
std::vector<std::string> accuracy_warnings(const Experiment& experiment, Agility agility,
                                           const Tally& tally);

}  // namespace chaosmap
