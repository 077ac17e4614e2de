#include "frontends/explorer/picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "base/errors.h"
#include "compute/compute.h"
#include "graphics/png_encoder.h"
#include "output/picture_layout.h"
#include "output/sink.h"
#include "recipe/toml.h"

namespace chaosmap::explorer {
namespace {

/// Paints and compresses a picture with no margins, and keeps none of it.
class PngSink final : public BandSink {
 public:
  PngSink(const ResolvedView& view, ByteSink write)
      : layout_(layout_of(view.plan, view.colors)),
        takes_times_(view.colors.shading().times.has_value()),
        painter_(view.colors, layout_),
        encoder_(std::move(write), header_of(view.plan.recipe)) {}

  bool takes_times() const override { return takes_times_; }

  void add(const Band& band, const Progress& /*progress*/) override {
    painter_.add_rows(band.values, band.status, band.confirmed,
                      [&](Pixels rows) { encoder_.add_rows(rows); });
  }

 private:
  PictureHeader header_of(const Recipe& recipe) const {
    return {layout_.pixels, layout_.format, format_recipe(recipe),
            recipe.has("dpi") ? std::optional(recipe.number("dpi")) : std::nullopt};
  }

  PictureLayout layout_;
  bool takes_times_;
  RowPainter painter_;
  PngEncoder encoder_;
};

/// A power of two, so that no band straddles two rows of tiles.
int band_rows(const TiledView& view) {
  constexpr unsigned most_values = 1 << 22;
  const unsigned rows = most_values / view.plan.width() / view.plan.experiment.channels();
  return std::clamp(static_cast<int>(std::bit_floor(rows)), 1, view.tile_side);
}

/// `after_band` is called on the caller's own thread.
BandSource source_from_tiles(TileProvider& tiles, const TiledView& view, const Wanted& wanted,
                             const std::function<void()>& after_band) {
  // A large picture must not drive the view on the screen out of the cache.
  const auto miss = 4 * view.bytes() <= tiles.cache_bytes() ? TileProvider::Miss::whole_tile
                                                            : TileProvider::Miss::passing_part;
  const auto read = [&, miss, after_band](Progress& progress, const TakeBand& take) {
    // Painting and compressing use OpenMP, so they too are jobs.
    const auto paint = [&](const Band& band) {
      tiles.run([&](Backend& /*backend*/, Progress& /*own*/) { take(band); }, wanted);
      after_band();
    };
    const auto gather = [&](Tile& band) {
      for (const Region& tile : view.tiles_under(band.region)) {
        const Region part = overlap_of(tile, band.region);
        tiles.fill(band, view, part, miss, wanted);
        progress.finished += static_cast<double>(part.samples());
      }
    };
    Progress by_bands;  // A band of a deep view takes too long to be a step of a progress bar.
    read_in_bands(view.plan, band_rows(view), view.plan.verifies(), by_bands, paint, gather);
    return Drift();
  };
  return {view.plan, read};
}

}  // namespace

void check_picture_size(const Recipe& recipe) {
  const auto [width, height] = recipe.size("size");
  const std::int64_t side = std::max(width, height) * recipe.integer("samples");
  if (side > most_saved_side) {
    throw InvalidSetting("size", recipe.text("size"),
                         fmt::format("has {} samples on a side, and the explorer's limit is {}; "
                                     "copy the command, which takes more",
                                     side, most_saved_side));
  }
  if (recipe.flag("annotate") && std::int64_t{width} * height > most_annotated_pixels) {
    throw InvalidSetting(
        "size", recipe.text("size"),
        fmt::format("is over the explorer's limit of {} pixels with annotate; turn "
                    "that off, or copy the command",
                    most_annotated_pixels));
  }
}

void send_picture(TileProvider& tiles, const TiledView& view, Progress& progress, const Send& send,
                  const Wanted& wanted) {
  if (view.plan.recipe.flag("annotate")) {
    PictureSink picture(view.resolved->plan);
    transfer(source_from_tiles(tiles, view, wanted, [] {}), picture, progress);
    PngEncoder encoder(send, picture.header());
    picture.read([&](Pixels rows) {
      if (!wanted()) throw Interrupted();
      encoder.add_rows(rows);
    });
    return;
  }
  // A job only gathers its bytes, so that a slow client holds up no back end.
  std::string unsent;
  PngSink picture(*view.resolved, [&](std::string_view bytes) { unsent += bytes; });
  const auto flush = [&] { send(std::exchange(unsent, {})); };
  flush();  // A browser shows a download once it has the first bytes.
  transfer(source_from_tiles(tiles, view, wanted, flush), picture, progress);
}

}  // namespace chaosmap::explorer
