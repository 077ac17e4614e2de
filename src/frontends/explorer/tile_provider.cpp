#include "frontends/explorer/tile_provider.h"

#include <fmt/format.h>

#include "base/errors.h"
#include "graphics/painter.h"
#include "graphics/png_encoder.h"
#include "output/style.h"
#include "recipe/toml.h"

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
  const Region opposite{width - region.left - region.width, height - region.top - region.height,
                        region.width, region.height};
  const auto image = cache_.find(key_of(view, opposite));
  if (!image) return nullptr;
  auto tile = std::make_shared<Tile>(*image);
  tile->reflect(width, height);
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

std::string TileProvider::picture(const TiledView& view, const ColorMap& colors,
                                  const Wanted& wanted) {
  const Recipe& recipe = view.plan.recipe;
  const Size pixels = recipe.size("size");
  const auto [width, height] = view.samples();
  Painter painter(colors, pixels.width, pixels.height, width / pixels.width);
  Contents contents;

  // Painting and compressing use OpenMP, so they too are done in the jobs.
  for (int row = 0; row * view.tile_side < height; ++row) {
    Region region = view.tile_at(0, row);
    region.width = width;
    Tile band(region, view.plan.verifies());
    for (int column = 0; column * view.tile_side < width; ++column) {
      band.copy_from(*tile(view, view.tile_at(column, row), wanted));
    }
    contents.count(band.band());
    jobs_.run(
        [&](Backend&, Progress&) { painter.add_rows(band.values, band.status, band.confirmed); },
        wanted);
  }

  std::string png;
  const auto encode = [&](Backend&, Progress&) {
    Image image = std::move(painter).finish();
    if (const auto margins = margins_of(view.plan, colors, contents)) {
      image = annotate(image, *margins);
    }
    png = png_of(image, format_recipe(recipe));
  };
  jobs_.run(encode, wanted);
  return png;
}

}  // namespace chaosmap::explorer
