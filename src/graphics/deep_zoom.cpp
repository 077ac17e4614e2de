#include "graphics/deep_zoom.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "base/parallel.h"
#include "graphics/png_encoder.h"
#include "graphics/resampler.h"

namespace chaosmap {
namespace {

namespace fs = std::filesystem;

/// The pixels of a tile along one side of its level.
struct Extent {
  Extent(int tile, int side)
      : begin(std::max(tile * pyramid_tile_size - pyramid_overlap, 0)),
        end(std::min((tile + 1) * pyramid_tile_size + pyramid_overlap, side)) {}

  int length() const { return end - begin; }

  int begin, end;
};

int tile_count(int side) { return (side + pyramid_tile_size - 1) / pyramid_tile_size; }

int last_level(Size size) {
  return static_cast<int>(std::bit_width(std::max(size.width, size.height) - 1U));
}

std::string tile_name(int level, int column, int row) {
  return fmt::format("{}/{}_{}.png", level, column, row);
}

std::string descriptor(Size size) {
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<Image xmlns="http://schemas.microsoft.com/deepzoom/2008" Format="png" Overlap="{}" TileSize="{}">
  <Size Width="{}" Height="{}"/>
</Image>
)",
                     pyramid_overlap, pyramid_tile_size, size.width, size.height);
}

/// Halves a picture as its rows arrive.
class Halver {
 public:
  Halver(Size size, PixelFormat format)
      : format_(format),
        opaque_(Resampler<Rgb>::halving(size)),
        translucent_(Resampler<Light>::halving(size)),
        quantize_(opaque_.pixels().width, format, /*dither=*/false) {}

  void add_rows(Pixels rows, const PixelSink& take) {
    if (format_.is_rgb()) {
      opaque_.add_rows(as_rgb(rows), [&](std::span<const Rgb> half) { take(as_bytes(half)); });
    } else {
      translucent_.add_rows(lights_of(rows, format_),
                            [&](std::span<const Light> half) { take(quantize_(half)); });
    }
  }

 private:
  PixelFormat format_;
  Resampler<Rgb> opaque_;
  Resampler<Light> translucent_;
  Quantizer quantize_;
};

/// Cuts its rows into tiles, and passes them on, halved, to the level before it.
class Level final : public Encoder {
 public:
  Level(OutputFolder& tiles, Size size, PixelFormat format, std::string_view recipe,
        std::unique_ptr<Level> coarser)
      : tiles_(tiles),
        size_(size),
        format_(format),
        row_bytes_(format.bytes() * size.width),
        number_(last_level(size)),
        recipe_(recipe),
        halver_(size, format),
        coarser_(std::move(coarser)) {
    band_.reserve(std::min(pyramid_tile_size + 2 * pyramid_overlap, size.height) * row_bytes_);
  }

  void add_rows(Pixels rows) override {
    for (std::size_t i = 0; i < rows.size(); i += row_bytes_) add_row(rows.subspan(i, row_bytes_));
    if (coarser_) halver_.add_rows(rows, [&](Pixels halved) { coarser_->add_rows(halved); });
  }

 private:
  Extent band_rows() const { return {tile_row_, size_.height}; }

  void add_row(Pixels row) {
    band_.insert(band_.end(), row.begin(), row.end());
    ++rows_taken_;
    // The level's last row ends two bands if it lies in their overlap.
    while (tile_row_ < tile_count(size_.height) && band_rows().end == rows_taken_) write_band();
  }

  void write_band() {
    parallel_for(tile_count(size_.width), [&](std::int64_t x) { write_tile(static_cast<int>(x)); });
    ++tile_row_;
    const std::int64_t rows_shared = std::max(rows_taken_ - band_rows().begin, 0);
    band_.erase(band_.begin(), band_.end() - rows_shared * static_cast<std::int64_t>(row_bytes_));
  }

  void write_tile(int column) const {
    const Extent columns(column, size_.width);
    std::string png;
    PngEncoder encoder([&](std::string_view bytes) { png += bytes; },
                       {{columns.length(), band_rows().length()}, format_, recipe_});
    for (std::size_t i = columns.begin * format_.bytes(); i < band_.size(); i += row_bytes_) {
      encoder.add_rows(std::span(band_).subspan(i, columns.length() * format_.bytes()));
    }
    tiles_.add(tile_name(number_, column, tile_row_), png);
  }

  OutputFolder& tiles_;
  Size size_;
  PixelFormat format_;
  std::size_t row_bytes_;
  int number_;
  std::string recipe_;
  Halver halver_;
  std::unique_ptr<Level> coarser_;  ///< Level 0 has none.
  std::vector<std::byte> band_;     ///< What has come of the row of tiles `tile_row_`.
  int tile_row_ = 0;
  int rows_taken_ = 0;
};

bool is_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

bool is_level(const fs::directory_entry& entry) {
  return !entry.is_symlink() && entry.is_directory() && is_number(entry.path().filename().string());
}

/// Other programs write their tiles as JPEG.
bool is_tile(const fs::directory_entry& entry) {
  const fs::path type = entry.path().extension();
  const std::string place = entry.path().stem().string();
  const std::size_t divider = place.find('_');
  return entry.is_regular_file() && (type == ".png" || type == ".jpg" || type == ".jpeg") &&
         divider != std::string::npos && is_number(place.substr(0, divider)) &&
         is_number(place.substr(divider + 1));
}

std::optional<fs::path> find_stranger(const fs::path& folder) {
  for (const fs::directory_entry& level : fs::directory_iterator(folder)) {
    if (!is_level(level)) return level.path();
    for (const fs::directory_entry& tile : fs::directory_iterator(level)) {
      if (!is_tile(tile)) return tile.path();
    }
  }
  return std::nullopt;
}

}  // namespace

fs::path tile_folder(const fs::path& dzi) {
  const std::string& name = dzi.native();
  return name.substr(0, name.rfind('.')) + "_files";
}

fs::path recipe_tile(const fs::path& dzi) { return tile_folder(dzi) / tile_name(0, 0, 0); }

void check_replaceable(const fs::path& folder) {
  const auto refuse = [&](const std::string& cause) {
    throw InvalidSetting("output", folder.string(), cause + "; move it, or name another output");
  };
  try {
    const fs::file_status status = fs::symlink_status(folder);
    if (!fs::exists(status)) return;
    if (!fs::is_directory(status)) refuse("is where the tiles would go, but is no plain folder");
    if (const std::optional<fs::path> stranger = find_stranger(folder)) {
      refuse(fmt::format("is where the tiles would go, but holds {}, which is not one",
                         quote(stranger->lexically_relative(folder).string())));
    }
  } catch (const fs::filesystem_error& error) {
    refuse("is where the tiles would go, but cannot be read: " + error.code().message());
  }
}

std::unique_ptr<Encoder> pyramid_encoder(OutputFile& dzi, OutputFolder& tiles,
                                         const PictureHeader& header) {
  const Size size = header.size;
  dzi.write(descriptor(size));
  auto level = std::make_unique<Level>(tiles, Size{1, 1}, header.format, header.recipe, nullptr);
  for (int halvings = last_level(size) - 1; halvings >= 0; --halvings) {
    const auto halved = [&](int side) { return ((side - 1) >> halvings) + 1; };
    const Size level_size = {halved(size.width), halved(size.height)};
    level =
        std::make_unique<Level>(tiles, level_size, header.format, /*recipe=*/"", std::move(level));
  }
  return level;
}

}  // namespace chaosmap
