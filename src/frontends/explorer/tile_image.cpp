#include "frontends/explorer/tile_image.h"

#include <cmath>
#include <vector>

#include "output/picture_layout.h"

namespace chaosmap::explorer {
namespace {

/// Relief lights a sample by the four beside it. So a lit tile has a margin, in which those are
/// computed as thin strips, rather than wait for the tiles around it.
Tile with_margin(TileProvider& tiles, const TiledView& view, const Region& core, int margin,
                 const Wanted& wanted) {
  const auto [left, top, width, height] = core;
  const Region map{0, 0, view.plan.width(), view.plan.height()};
  Tile tile = view.blank(
      overlap_of(map, {left - margin, top - margin, width + 2 * margin, height + 2 * margin}));
  tiles.fill(tile, view, core, TileProvider::Miss::whole_tile, wanted);
  if (margin == 0) return tile;
  for (const Region& strip :
       {Region{left, top - 1, width, 1}, Region{left, top + height, width, 1},
        Region{left - 1, top, 1, height}, Region{left + width, top, 1, height}}) {
    tiles.fill(tile, view, overlap_of(map, strip), TileProvider::Miss::kept_part, wanted);
  }
  return tile;
}

/// Slopes are measured against all that is painted, so a part of the map needs more relief.
ColorMap colors_for_part(const TiledView& view, const Region& part) {
  const ColorMap& colors = view.resolved->colors;
  Shading shading = colors.shading();
  if (shading.relief == 0) return colors;
  shading.relief *=
      std::sqrt(static_cast<double>(view.plan.samples()) / static_cast<double>(part.samples()));
  return {colors.palette(), colors.scale(), shading};
}

}  // namespace

std::string tile_image(TileProvider& tiles, const TiledView& view, const Region& pixels,
                       int samples, const Wanted& wanted) {
  const Region core{pixels.left * samples, pixels.top * samples, pixels.width * samples,
                    pixels.height * samples};
  const bool is_lit = view.resolved->colors.shading().relief > 0;
  const Tile tile = with_margin(tiles, view, core, is_lit ? samples : 0, wanted);
  const Region& all = tile.region;

  const ColorMap colors = colors_for_part(view, all);
  PictureLayout layout =
      layout_of(view.plan, colors, Size{all.width / samples, all.height / samples});
  layout.samples = {all.width, all.height};
  layout.format.bits = 8;
  Band band = tile.band();
  std::vector<double> labels;
  if (band.channels > layout.channels) band = band.with_values(labels = first_channel(band));
  std::string painted;
  RowPainter(colors, layout).add_rows(band.values, band.status, band.confirmed, [&](Pixels rows) {
    painted.append(reinterpret_cast<const char*>(rows.data()), rows.size());
  });

  const std::size_t each = layout.format.bytes();
  std::string rgba(4 * pixels.samples(), '\xff');
  char* to = rgba.data();
  for (int row = 0; row < pixels.height; ++row) {
    const std::size_t above = row + (core.top - all.top) / samples;
    const char* from =
        &painted[(above * layout.pixels.width + (core.left - all.left) / samples) * each];
    for (int column = 0; column < pixels.width; ++column, from += each, to += 4) {
      std::copy_n(from, each, to);
    }
  }
  return rgba;
}

}  // namespace chaosmap::explorer
