#include "output/picture.h"

#include <algorithm>
#include <cstdint>

#include "graphics/painter.h"
#include "graphics/png_encoder.h"
#include "output/style.h"
#include "recipe/toml.h"

namespace chaosmap {
namespace {

Size within(Size size, int longest_side) {
  const int longest = std::max(size.width, size.height);
  if (longest <= longest_side) return size;
  const auto shrunk = [&](std::int64_t side) {
    return std::max(static_cast<int>(side * longest_side / longest), 1);
  };
  return {shrunk(size.width), shrunk(size.height)};
}

}  // namespace

Image picture_of(const HeldMap& map, int longest_side, Progress& progress) {
  const MapPlan& plan = map.plan();
  Painter painter(map.colors(), {{plan.grid.x.count, plan.grid.y.count},
                                 within(plan.recipe.size("size"), longest_side)});
  map.replay(progress,
             [&](const Tile& tile) { painter.add_rows(tile.values, tile.status, tile.confirmed); });
  return std::move(painter).finish();
}

std::string png_of(const HeldMap& map, int longest_side, Progress& progress) {
  Image image = picture_of(map, longest_side, progress);
  if (const auto margins = margins_of(map.plan(), map.colors(), map.contents())) {
    image = annotate(image, *margins);
  }
  return png_of(image, format_recipe(map.plan().recipe));
}

}  // namespace chaosmap
