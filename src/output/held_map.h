// A whole map in memory, for callers of the library. The program streams its maps instead.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "output/results.h"
#include "output/source.h"

namespace chaosmap {

/// It never changes, so copies share their results, and any threads may use one at once.
class HeldMap {
 public:
  /// Throws BadInput before any work, and Interrupted.
  HeldMap(const BandSource& source, Progress& progress);

  /// The same values under other settings of the picture. Throws BadInput for any other setting.
  HeldMap recolored(const Recipe& changes) const;

  /// With the colours resolved.
  const MapPlan& plan() const { return plan_; }
  const HeldResults& results() const { return *results_; }
  /// For a map of labels, the time that each took. It is null if the source had none.
  const HeldResults* times() const { return times_.get(); }
  const Contents& contents() const { return contents_; }
  /// Of the computing or the reading. The plan has its own.
  const std::vector<std::string>& warnings() const { return warnings_; }

  /// The samples' centres as the kernels read them, from left to right and from the top down.
  std::vector<double> x() const;
  std::vector<double> y() const;

  /// Each band is a row of a store's chunks. The map must outlive it.
  BandSource source() const;

 private:
  void put(std::int64_t first, const Band& band);
  void get(Tile& tile) const;

  MapPlan plan_;
  std::shared_ptr<HeldResults> results_, times_;
  Contents contents_;
  std::vector<std::string> warnings_;
};

/// Writes the picture, the .npy file, the table or the store that `render` would, as the extension
/// says. A store of another map is refused. Throws BadInput and Interrupted.
void save_map(const HeldMap& map, const std::filesystem::path& path, Progress& progress);

}  // namespace chaosmap
