#include "explorer/atlas.h"

#include <fmt/format.h>

#include "engine/look.h"
#include "image/painter.h"
#include "image/png_encoder.h"
#include "recipe/toml.h"
#include "support/errors.h"

namespace chaosmap::explorer {
namespace {

std::string key_of(const Sheet& sheet, const Region& region) {
  return fmt::format("{} {} {} {} {}", sheet.key, region.left, region.top, region.width,
                     region.height);
}

}  // namespace

std::shared_ptr<const Tile> Atlas::recall(const Sheet& sheet, const Region& region) {
  if (auto tile = cache_.find(key_of(sheet, region)); tile || !sheet.plan.mirrored) return tile;

  const auto [width, height] = sheet.samples();
  const Region opposite{width - region.left - region.width, height - region.top - region.height,
                        region.width, region.height};
  const auto image = cache_.find(key_of(sheet, opposite));
  if (!image) return nullptr;
  auto tile = std::make_shared<Tile>(*image);
  tile->reflect(width, height);
  return tile;
}

std::shared_ptr<const Tile> Atlas::tile(const Sheet& sheet, const Region& region,
                                        const Wanted& wanted) {
  std::shared_ptr<const Tile> result = recall(sheet, region);
  if (result) return result;

  const auto compute = [&](Backend& backend, Progress& progress) {
    result = recall(sheet, region);  // It may have come while this job waited.
    if (result) return;
    auto tile = std::make_shared<Tile>(region, sheet.plan.verifies());
    compute_tile(sheet.plan, *tile, backend, progress);
    if (progress.cancelled) return;
    cache_.put(key_of(sheet, region), tile);
    result = std::move(tile);
    ++computed_;
  };
  try {
    workshop_.run(compute, wanted);
  } catch (const Interrupted&) {
    ++cancelled_;
    throw;
  }
  return result;
}

std::string Atlas::picture(const Sheet& sheet, const ColorMap& colors, const Wanted& wanted) {
  const Recipe& recipe = sheet.plan.recipe;
  const Size pixels = recipe.size("size");
  const auto [width, height] = sheet.samples();
  Painter painter(colors, pixels.width, pixels.height, width / pixels.width);
  Contents contents;

  // Painting and compressing use OpenMP, so they too are done in the workshop.
  for (int row = 0; row * sheet.tile_side < height; ++row) {
    Region region = sheet.tile_at(0, row);
    region.width = width;
    Tile band(region, sheet.plan.verifies());
    for (int column = 0; column * sheet.tile_side < width; ++column) {
      band.copy_from(*tile(sheet, sheet.tile_at(column, row), wanted));
    }
    contents.count(band.band());
    workshop_.run(
        [&](Backend&, Progress&) { painter.add_rows(band.values, band.status, band.confirmed); },
        wanted);
  }

  std::string png;
  const auto encode = [&](Backend&, Progress&) {
    Image image = std::move(painter).finish();
    if (const auto margins = margins_of(sheet.plan, colors, contents)) {
      image = annotate(image, *margins);
    }
    png = png_of(image, format_recipe(recipe));
  };
  workshop_.run(encode, wanted);
  return png;
}

}  // namespace chaosmap::explorer
