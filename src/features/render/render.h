// From a recipe to files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compute/processor.h"
#include "compute/store_filler.h"
#include "features/render/reuse.h"
#include "output/sink.h"

namespace chaosmap {

struct Destinations {
  std::optional<std::filesystem::path> picture;
  std::optional<std::filesystem::path> data;  ///< A .npy, .csv or .tif file, or a .zarr store.
  std::optional<std::filesystem::path> mask;  ///< Which samples were confirmed.
};

struct RenderReport {
  Computed computed;
  /// Colouring, compressing and writing, where those did not overlap with computing.
  double encoding_seconds = 0;
  std::vector<std::string> warnings;
  Verification verification;     ///< With a store, only of the samples that this run computed.
  std::int64_t unconfirmed = 0;  ///< In the whole map.
  std::vector<std::int64_t> basin_sizes;  ///< The samples that settled on each attractor.
};

class Render {
 public:
  /// Checks everything and opens the files, so that bad input throws before any work is done. A
  /// store to `reuse` holds the same map to an earlier t-max.
  Render(Recipe recipe, const Destinations& destinations,
         const std::optional<std::filesystem::path>& reuse = {});
  Render(const Render&) = delete;
  Render& operator=(const Render&) = delete;

  const MapPlan& plan() const { return plan_; }
  const std::optional<Reuse>& reuse() const { return reuse_; }

  /// Opens or creates the store, if there is to be one, and finds what it lacks; that too throws
  /// for bad input. Then it sees whether the mirror pays at the processor's speed. `run` does it if
  /// the caller has not.
  const StoreFiller* prepare(const Processor& processor, const Progress& progress);

  /// Where `Progress` ends, once it is prepared.
  std::int64_t starts_to_run() const;

  /// Call once. If it throws, old files of the same names are as they were, and a store keeps the
  /// chunks that were finished.
  RenderReport run(const Processor& processor, Progress& progress);

 private:
  bool mirror_pays(const Processor& processor) const;
  RenderReport produce(Backends backends, Progress& progress);

  MapPlan plan_;
  std::optional<Reuse> reuse_;

  ComputeLimits limits_;
  Encoding encoding_{.values = false};
  bool prepared_ = false;
  std::vector<std::int64_t> basin_sizes_;
  std::vector<std::unique_ptr<BandSink>> sinks_;
  std::optional<std::filesystem::path> store_path_;
  std::optional<StoreFiller> store_;
};

}  // namespace chaosmap
