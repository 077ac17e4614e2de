#include "graphics/picture_writer.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/errors.h"
#include "graphics/deep_zoom.h"
#include "graphics/png_encoder.h"
#include "graphics/svg.h"

namespace chaosmap {
namespace {

/// With fewer rows in a strip, a poster's huge letters would be rasterised too many times.
constexpr int fewest_annotated_rows = 32;

PictureFormat checked_format(const std::filesystem::path& path, Size size,
                             const std::optional<Annotation>& fullest) {
  const PictureFormat format = picture_format(path);
  check_size(format, size.width, size.height);  // Margins need a valid size to go around.
  if (fullest) {
    const Size whole = annotated_size(size, *fullest);
    check_size(format, whole.width, whole.height);
  }
  return format;
}

}  // namespace

PictureWriter::PictureWriter(const std::filesystem::path& path, ColorMap colors,
                             PictureLayout layout, const std::optional<Annotation>& fullest,
                             std::string recipe)
    : format_(checked_format(path, layout.pixels, fullest)),
      map_size_(layout.pixels),
      recipe_(std::move(recipe)),
      painter_(std::move(colors), layout),
      file_(path) {
  if (format_ == PictureFormat::dzi) {
    check_replaceable(tile_folder(path));
    tiles_.emplace(tile_folder(path));
  }
  if (fullest) {
    spool_.emplace(map_size_, path);
  } else {
    start_encoder(map_size_);
  }
}

void PictureWriter::add_rows(ConstValues values, std::span<const Status> status,
                             std::span<const std::uint8_t> confirmed) {
  painter_.add_rows(values, status, confirmed,
                    [&](std::span<const Rgb> rows) { add_pixels(rows); });
}

void PictureWriter::add_pixels(std::span<const Rgb> rows) {
  spool_ ? spool_->append(rows) : encoder_->add_rows(rows);
  rows_added_ += std::ssize(rows) / map_size_.width;
}

void PictureWriter::add_png_strip(std::string_view strip) {
  rows_added_ += dynamic_cast<PngEncoder&>(*encoder_).add_strip(strip);
}

void PictureWriter::finish(const std::optional<Annotation>& annotation,
                           const std::atomic<bool>& cancelled) {
  if (cancelled) throw Interrupted();
  if (rows_added_ != map_size_.height) throw std::logic_error("the picture lacks rows");
  if (annotation.has_value() != spool_.has_value()) {
    throw std::logic_error("a picture must be annotated from the start or not at all");
  }
  if (annotation && spool_ && format_ == PictureFormat::svg) {
    draw_svg(*spool_, *annotation, cancelled);
  } else if (annotation && spool_) {
    encode_annotated(*spool_, *annotation, cancelled);
  }
  spool_.reset();  // Otherwise syncing the tiles would write the spool to disk too.
  if (encoder_) encoder_->finish(cancelled);
  if (tiles_) tiles_->finish();
  file_.finish();
  finished_ = true;
}

void PictureWriter::commit() {
  if (!finished_) throw std::logic_error("the picture is not finished");
  if (tiles_) {
    check_replaceable(tiles_->path());  // The folder may have changed since the first check.
    tiles_->commit(file_);
  } else {
    file_.commit();
  }
}

void PictureWriter::start_encoder(Size size) {
  encoder_ = tiles_ ? pyramid_encoder(file_, *tiles_, size, recipe_)
                    : file_encoder(file_, format_, size, recipe_);
}

void PictureWriter::encode_annotated(const RowSpool& map, const Annotation& annotation,
                                     const std::atomic<bool>& cancelled) {
  const Size size = annotated_size(map_size_, annotation);
  start_encoder(size);
  const auto read = [&](int y, std::span<Rgb> row) { map.read(y, row); };
  const auto encode = [&](std::span<const Rgb> rows) {
    if (cancelled) throw Interrupted();
    encoder_->add_rows(rows);
  };
  const int rows = std::max(strip_height(size.width), fewest_annotated_rows);
  annotate_in_strips(map_size_, read, annotation, rows, encode);
}

void PictureWriter::draw_svg(const RowSpool& map, const Annotation& annotation,
                             const std::atomic<bool>& cancelled) {
  const auto read = [&](int y, std::span<Rgb> row) {
    if (cancelled) throw Interrupted();
    map.read(y, row);
  };
  Svg svg(file_, annotated_size(map_size_, annotation), recipe_);
  annotate_on(svg, map_size_, read, annotation);
  svg.end();
}

}  // namespace chaosmap
