#include "output/save.h"

#include <algorithm>

#include "base/errors.h"
#include "base/npy.h"
#include "base/parallel.h"
#include "compute/chunks.h"
#include "compute/drift.h"
#include "compute/store_header.h"
#include "graphics/picture_writer.h"
#include "output/extension.h"
#include "output/style.h"
#include "recipe/toml.h"

namespace chaosmap {
namespace {

namespace fs = std::filesystem;

void save_picture(const HeldMap& map, const fs::path& path, Progress& progress) {
  try {
    picture_format(path);
  } catch (const InvalidSetting& error) {
    throw BadInput(std::string(error.what()) + "; or, for the values, in .npy or .zarr");
  }
  const MapPlan& plan = map.plan();
  const std::optional<Annotation> margins = margins_of(plan, map.colors(), map.contents());
  PictureWriter picture(path, map.colors(),
                        {{plan.grid.x.count, plan.grid.y.count}, plan.recipe.size("size")}, margins,
                        format_recipe(plan.recipe));
  map.replay(progress,
             [&](const Tile& tile) { picture.add_rows(tile.values, tile.status, tile.confirmed); });
  picture.finish(margins, progress.cancelled);
  if (progress.cancelled) throw Interrupted();
  picture.commit();
}

void save_npy(const HeldMap& map, const fs::path& path, Progress& progress) {
  const MapPlan& plan = map.plan();
  OutputFile file(path, "data");
  NpyWriter npy(file, plan.grid.y.count, plan.grid.x.count, plan.has_single_values());
  map.replay(progress, [&](const Tile& tile) { npy.append(tile.values); });
  file.finish();
  if (progress.cancelled) throw Interrupted();
  file.commit();
}

void save_store(const HeldMap& map, const fs::path& path, Progress& progress) {
  if (map.plan().verifies() && map.results().confirmed.empty()) {
    throw InvalidSetting("data", path.string(),
                         "would have to say which values are confirmed, and the .npy file that "
                         "they came from did not; render the map again");
  }
  Store store = store_for(map.plan(), path);
  // The store may know of drift that a map from a .npy file does not.
  if (!store.drift()) keep_drift(store, map.contents().outcomes);
  map.replay(progress, [&](const Tile& row) {
    parallel_for(chunks_in(row.region.width), [&](std::int64_t column) {
      const ChunkIndex index{row.region.top / chunk_side, static_cast<std::int32_t>(column)};
      Tile chunk(region_of(store, index), store.header().has_confirmed);
      chunk.copy_from(row);
      // A map that was loaded with gaps must not undo what the store has gained since.
      if (std::ranges::count(chunk.status, Status::not_computed) == 0) write_tile(store, chunk);
    });
  });
  store.sync();
}

}  // namespace

void save_map(const HeldMap& map, const fs::path& path, Progress& progress) {
  const std::string extension = extension_of(path);
  if (extension == ".zarr") {
    save_store(map, path, progress);
  } else if (extension == ".npy") {
    save_npy(map, path, progress);
  } else {
    save_picture(map, path, progress);
  }
}

}  // namespace chaosmap
