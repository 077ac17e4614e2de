#include "frontends/explorer/tile_provider.h"

#include <fmt/format.h>

#include <utility>

#include "base/errors.h"

namespace chaosmap::explorer {
namespace {

std::string key_of(const TiledView& view, const Region& region) {
  return fmt::format("{} {} {} {} {}", view.values_key(), region.left, region.top, region.width,
                     region.height);
}

/// Whether the tile lies wholly in the half of a symmetric map that is a copy of the other.
bool is_mirror_image(const TiledView& view, const Region& tile) {
  return view.plan.mirrored && view.plan.experiment.channels() == 1 &&
         2 * tile.top >= view.plan.height();
}

}  // namespace

std::shared_ptr<const Tile> TileProvider::recall(const TiledView& view, const Region& region) {
  return cache_.find(key_of(view, region));
}

void TileProvider::keep(const TiledView& view, const std::shared_ptr<const Tile>& tile) {
  constexpr std::int64_t bookkeeping = 512;  // The fixed cost, which dominates a tiny tile.
  cache_.put(key_of(view, tile->region), tile,
             bookkeeping + std::ssize(tile->value_bytes) + std::ssize(tile->status) +
                 std::ssize(tile->confirmed));
}

std::shared_ptr<const Tile> TileProvider::computed(const TiledView& view, const Region& region,
                                                   bool is_kept, const Wanted& wanted) {
  std::shared_ptr<const Tile> result = recall(view, region);
  if (result) return result;
  const auto compute = [&](Backend& backend, Progress& progress) {
    result = recall(view, region);  // It may have come while this job waited.
    if (result) return;
    auto tile = std::make_shared<Tile>(view.blank(region));
    compute_tile(view.plan, *tile, backend, progress);
    if (progress.cancelled) return;
    if (is_kept) keep(view, tile);
    result = std::move(tile);
    ++computed_;
  };
  try {
    jobs_.run(compute, wanted);
  } catch (const Interrupted&) {
    ++cancelled_;
    throw;
  }
  return result;
}

std::shared_ptr<const Tile> TileProvider::tile(const TiledView& view, const Region& region,
                                               const Wanted& wanted) {
  if (!is_mirror_image(view, region)) return computed(view, region, true, wanted);
  if (auto known = recall(view, region)) return known;
  // Unless the tiles divide the map evenly, a mirror image is made of parts of several.
  const auto [width, height] = view.samples();
  Tile original = view.blank(region.reflected(width, height));
  for (const Region& under : view.tiles_under(original.region)) {
    original.copy_from(*computed(view, under, true, wanted));
  }
  auto image = std::make_shared<Tile>();
  image->reflect(original, width, height);
  keep(view, image);
  return image;
}

void TileProvider::fill(Tile& target, const TiledView& view, const Region& region, Miss miss,
                        const Wanted& wanted) {
  for (const Region& under : view.tiles_under(region)) {
    auto source = miss == Miss::whole_tile ? tile(view, under, wanted) : recall(view, under);
    if (!source)
      source = computed(view, overlap_of(under, region), miss == Miss::kept_part, wanted);
    target.copy_from(*source);
  }
}

}  // namespace chaosmap::explorer
