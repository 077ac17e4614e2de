#include "frontends/explorer/tile_provider.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "output/sink.h"

namespace chaosmap::explorer {
namespace {

std::string key_of(const TiledView& view, const Region& region) {
  return fmt::format("{} {} {} {} {}", view.key, region.left, region.top, region.width,
                     region.height);
}

}  // namespace

std::shared_ptr<const Tile> TileProvider::recall(const TiledView& view, const Region& region) {
  if (auto tile = cache_.find(key_of(view, region)); tile || !view.plan.mirrored) return tile;

  const auto [width, height] = view.samples();

  const auto image = cache_.find(key_of(view, region.reflected(width, height)));
  if (!image) return nullptr;
  auto tile = std::make_shared<Tile>();
  tile->reflect(*image, width, height);
  return tile;
}

std::shared_ptr<const Tile> TileProvider::tile(const TiledView& view, const Region& region,
                                               const Wanted& wanted) {
  std::shared_ptr<const Tile> result = recall(view, region);
  if (result) return result;

  const auto compute = [&](Backend& backend, Progress& progress) {
    result = recall(view, region);  // It may have come while this job waited.
    if (result) return;
    auto tile = std::make_shared<Tile>(region, view.plan.verifies());
    compute_tile(view.plan, *tile, backend, progress);
    if (progress.cancelled) return;
    cache_.put(key_of(view, region), tile);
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

std::string TileProvider::picture(const TiledView& view, const Wanted& wanted) {
  const MapPlan& plan = view.plan;
  // Painting and compressing use OpenMP, so they too are jobs.
  const auto as_job = [&](const auto& work) {
    jobs_.run([&](Backend&, Progress&) { work(); }, wanted);
  };
  const auto gather = [&](Tile& band) {
    const int row = band.region.top / view.tile_side;
    for (int column = 0; column * view.tile_side < plan.width(); ++column) {
      band.copy_from(*tile(view, view.tile_at(column, row), wanted));
    }
  };
  const auto read = [&](Progress& progress, const TakeBand& take) {
    const auto paint = [&](const Band& band) { as_job([&] { take(band); }); };
    read_in_bands(plan, view.tile_side, plan.verifies(), progress, paint, gather);
    return Drift();
  };

  PictureSink picture(plan);
  Progress progress;
  transfer({plan, read}, picture, progress);
  std::string png;
  as_job([&] { png = picture.png(); });
  return png;
}

}  // namespace chaosmap::explorer
