#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compute/compute.h"
#include "plan/map_plan.h"
#include "store/store.h"

namespace chaosmap {

/// A map that has been computed before.
class Source {
 public:
  /// A store, which has its own recipe, or a .npy file and the `recipe` that made it. Throws
  /// BadInput.
  static std::unique_ptr<Source> open(const std::filesystem::path& path,
                                      const std::optional<std::filesystem::path>& recipe);
  virtual ~Source() = default;

  virtual const MapPlan& plan() const = 0;

  /// Call once. Hands the map to `take`, from the top down. Throws Interrupted.
  virtual void read(const Progress& progress, const TakeBand& take) = 0;

  /// Only a store knows of any.
  virtual Drift drift() const { return {}; }

  /// What to tell the user, given what `read` handed over: of gaps, and what `render` said of
  /// the method, and of pendulums that drifted or failed.
  virtual std::vector<std::string> warnings(const Contents& contents) const;
};

}  // namespace chaosmap
