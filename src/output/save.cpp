#include "output/save.h"

#include <algorithm>

#include "base/errors.h"
#include "base/parallel.h"
#include "compute/chunks.h"
#include "compute/drift.h"
#include "compute/store_header.h"
#include "output/extension.h"

namespace chaosmap {
namespace {

/// Each band must be a row of chunks.
class StoreSink final : public BandSink {
 public:
  StoreSink(const HeldMap& map, const std::filesystem::path& path)
      : store_(store_for(map.plan(), path)) {
    // The store may know of drift that a map from a .npy file does not.
    if (!store_.drift()) keep_drift(store_, map.contents().outcomes);
  }

  bool takes_times() const override { return store_.header().has_times; }

  void add(const Band& band, const Progress& /*progress*/) override {
    const std::int32_t columns = chunks_in(store_.header().width);
    parallel_for(columns, [&](std::int64_t column) {
      Tile chunk(region_of(store_.header(), {row_, static_cast<std::int32_t>(column)}),
                 store_.header().has_confirmed, band.channels);
      chunk.copy_from(band, region_of(store_.header(), {row_, 0}, 1, columns));
      // A map that was loaded with gaps must not undo what the store has gained since.
      if (std::ranges::count(chunk.status, Status::not_computed) == 0) write_tile(store_, chunk);
    });
    ++row_;
  }

  void commit() override { store_.sync(); }

 private:
  Store store_;
  std::int32_t row_ = 0;
};

std::unique_ptr<BandSink> store_sink(const HeldMap& map, const std::filesystem::path& path) {
  if (traits_of(map.plan().experiment.map).has_labels) require_times(map.plan());
  if (map.plan().verifies() && map.results().confirmed.empty()) {
    throw InvalidSetting("data", path.string(),
                         "would have to say which values are confirmed, and the .npy file that "
                         "they came from did not; render the map again");
  }
  return std::make_unique<StoreSink>(map, path);
}

}  // namespace

std::unique_ptr<BandSink> values_sink(const MapPlan& plan, const std::filesystem::path& path,
                                      bool verified) {
  const std::string kind = extension_of(path);
  if (kind == ".npy") return std::make_unique<NpySink>(plan, path, plan.experiment.own_channels());
  if (kind == ".csv") return std::make_unique<CsvSink>(plan, path, verified);
  if (kind == ".tif" || kind == ".tiff") return std::make_unique<TiffSink>(plan, path);
  throw InvalidSetting("data", path.string(), "must end in .npy, .csv, .tif or .zarr");
}

void save_values(const HeldMap& map, const std::filesystem::path& path, Progress& progress) {
  const std::unique_ptr<BandSink> sink =
      extension_of(path) == ".zarr"
          ? store_sink(map, path)
          : values_sink(map.plan(), path, !map.results().confirmed.empty());
  transfer(map.source(), *sink, progress);
}

void save_map(const HeldMap& map, const std::filesystem::path& path, Progress& progress) {
  if (const std::string kind = extension_of(path);
      kind == ".npy" || kind == ".csv" || kind == ".zarr") {
    save_values(map, path, progress);
    return;
  }
  try {
    picture_format(path);
  } catch (const InvalidSetting& error) {
    throw BadInput(std::string(error.what()) + "; or, for the values, in .npy, .csv or .zarr");
  }
  PictureSink picture(map.plan(), path);
  transfer(map.source(), picture, progress);
}

}  // namespace chaosmap
