#include "memory/picture.h"

#include <algorithm>
#include <cstdint>

#include "engine/look.h"
#include "image/png_encoder.h"
#include "image/row_painter.h"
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
  const Plan& plan = map.plan();
  Image image(within(plan.recipe.size("size"), longest_side));
  RowPainter painter(map.colors(), {{plan.grid.x.count, plan.grid.y.count}, image.size()});
  Rgb* next = image.row(0).data();
  map.replay(progress, [&](const Tile& tile) {
    painter.add_rows(tile.values, tile.status, tile.confirmed,
                     [&](std::span<const Rgb> rows) { next = std::ranges::copy(rows, next).out; });
  });
  return image;
}

std::string png_of(const HeldMap& map, int longest_side, Progress& progress) {
  Image image = picture_of(map, longest_side, progress);
  if (const auto margins = margins_of(map.plan(), map.colors(), map.contents())) {
    image = annotate(image, *margins);
  }
  std::string png;
  PngEncoder encoder([&](std::string_view bytes) { png += bytes; }, image.size(),
                     format_recipe(map.plan().recipe));
  encoder.add_rows(image.pixels());
  return png;
}

}  // namespace chaosmap
