#include "graphics/picture_writer.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/errors.h"
#include "graphics/deep_zoom.h"
#include "graphics/png_encoder.h"
#include "graphics/pyramid_page.h"
#include "graphics/svg.h"
#include "graphics/tiff.h"

namespace chaosmap {
namespace {

/// With fewer rows in a strip, a poster's huge letters would be rasterised too many times.
constexpr int fewest_annotated_rows = 32;

PictureFormat checked_format(const std::filesystem::path& path, const PictureLayout& layout,
                             const std::optional<Annotation>& fullest) {
  const PictureFormat format = picture_format(path);
  const Size size = layout.pixels;
  check_pixels(path, layout.format);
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
                             std::string recipe, std::optional<double> dpi)
    : format_(checked_format(path, layout, fullest)),
      map_{layout.pixels, layout.format, std::move(recipe), dpi},
      painter_(std::move(colors), layout),
      file_(path) {
  if (format_ == PictureFormat::dzi) {
    check_replaceable(tile_folder(path));
    tiles_.emplace(tile_folder(path));
    if (!has_foreign_page(path)) page_.emplace(page_path(path));
  }
  if (format_ == PictureFormat::tiff) check_tiff_output(file_, "output");
  if (fullest) {
    spool_.emplace(map_.size, map_.format, path);
  } else {
    start_encoder(map_.size);
  }
}

void PictureWriter::add_rows(ConstValues values, std::span<const Status> status,
                             std::span<const std::uint8_t> confirmed) {
  painter_.add_rows(values, status, confirmed, [&](Pixels rows) { add_pixels(rows); });
}

void PictureWriter::add_pixels(Pixels rows) {
  spool_ ? spool_->append(rows) : encoder_->add_rows(rows);
  rows_added_ +=
      std::ssize(rows) / static_cast<std::int64_t>(map_.format.bytes()) / map_.size.width;
}

void PictureWriter::add_png_strip(std::string_view strip) {
  rows_added_ += dynamic_cast<PngEncoder&>(*encoder_).add_strip(strip);
}

void PictureWriter::finish(const std::optional<Annotation>& annotation,
                           const std::atomic<bool>& cancelled) {
  if (cancelled) throw Interrupted();
  if (rows_added_ != map_.size.height) throw std::logic_error("the picture lacks rows");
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
  if (page_) page_->finish();
  file_.finish();
  finished_ = true;
}

void PictureWriter::commit() {
  if (!finished_) throw std::logic_error("the picture is not finished");
  if (tiles_) {
    check_replaceable(tiles_->path());  // The folder may have changed since the first check.
    tiles_->commit(file_);
    if (page_ && !has_foreign_page(file_.path())) page_->commit();
  } else {
    file_.commit();
  }
}

void PictureWriter::start_encoder(Size size) {
  PictureHeader header = map_;
  header.size = size;
  encoder_ =
      tiles_ ? pyramid_encoder(file_, *tiles_, header) : file_encoder(file_, format_, header);
  if (page_) page_->write(pyramid_page(file_.path(), size));
}

void PictureWriter::encode_annotated(const RowSpool& map, const Annotation& annotation,
                                     const std::atomic<bool>& cancelled) {
  const Size size = annotated_size(map_.size, annotation);
  start_encoder(size);
  const auto read = [&](int y, std::span<std::byte> row) { map.read(y, row); };
  const auto encode = [&](Pixels rows) {
    if (cancelled) throw Interrupted();
    encoder_->add_rows(rows);
  };
  const int rows = std::max(strip_height(size.width), fewest_annotated_rows);
  annotate_in_strips(map_.size, map_.format, read, annotation, rows, encode);
}

void PictureWriter::draw_svg(const RowSpool& map, const Annotation& annotation,
                             const std::atomic<bool>& cancelled) {
  const auto read = [&](int y, std::span<std::byte> row) {
    if (cancelled) throw Interrupted();
    map.read(y, row);
  };
  Svg svg(file_, annotated_size(map_.size, annotation), map_.recipe, map_.dpi);
  const auto draw_map = [&](const Rect& place) {
    svg.picture(place, map_.size, map_.format, read);
  };
  annotate_on(svg, map_.size, draw_map, annotation);
  svg.end();
}

}  // namespace chaosmap
