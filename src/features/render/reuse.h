// Takes a stored map to a later t-max. A run that ended at its event ends there under any later
// t-max, so only the other samples are computed, and the map has the bits of a fresh one.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "compute/encoding.h"
#include "compute/processor.h"
#include "store/store.h"

namespace chaosmap {

/// The store's recipe, beneath the `given` settings. Throws BadInput if those are for another
/// system.
Recipe recipe_to_reuse(const std::filesystem::path& store, const Recipe& given);

class Reuse {
 public:
  /// Throws BadInput unless the plan is the store's map with a later t-max. It only reads the
  /// store.
  Reuse(const std::filesystem::path& store, const MapPlan& plan);

  /// Why samples that have had their event must be computed all the same, if they must.
  const std::vector<std::string>& warnings() const { return warnings_; }

  /// Back ends for the plan that pass on to these only what the store leaves open. They last as
  /// long as this does.
  std::vector<Backend*> before(Backends backends);

  /// Of the samples that those back ends have been asked for.
  double share_computed() const;

 private:
  class Filter;

  void find_what_stands(const MapPlan& plan);
  bool stands(const Tile& tile, std::int64_t sample) const;
  Work complete(const MapPlan& plan, Tile& tile, Backend& backend, Progress& progress);

  std::string name_;  ///< Quoted, for messages.
  Store store_;
  MapPlan stored_;
  std::vector<std::string> warnings_;
  bool has_same_method_ = false;
  double values_stand_below_ = 0;
  Drift drift_;

  std::vector<std::unique_ptr<Backend>> filters_;
  std::atomic<std::int64_t> asked_ = 0, computed_ = 0;
};

}  // namespace chaosmap
