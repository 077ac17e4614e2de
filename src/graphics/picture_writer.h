// values -> RowPainter -> (RowSpool -> margins, if annotated) -> Encoder -> a file or a pyramid
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/output_folder.h"
#include "graphics/annotate.h"
#include "graphics/encode.h"
#include "graphics/row_painter.h"
#include "graphics/row_spool.h"

namespace chaosmap {

/// Takes a map's values to a picture in the format that the path names, which appears whole or not
/// at all. Except for a JPEG, memory does not grow with the height.
///
/// Calls may come from any thread, one at a time, and use as many OpenMP threads as it allows.
class PictureWriter {
 public:
  /// Checks the format, the size and the pixels, and opens the file, so bad input throws
  /// InvalidSetting before any work. `fullest` is the annotation with every key entry that it could
  /// come to have, and an SVG must have one.
  PictureWriter(const std::filesystem::path& path, ColorMap colors, PictureLayout layout,
                const std::optional<Annotation>& fullest, std::string recipe,
                std::optional<double> dpi = {});

  /// Whole rows of samples, top first. Unless `confirmed` is empty, the samples for which it holds
  /// 0 are dimmed.
  void add_rows(ConstValues values, std::span<const Status> status,
                std::span<const std::uint8_t> confirmed = {});

  /// Whether it can take finished strips of a PNG.
  bool takes_png_strips() const { return format_ == PictureFormat::png && !spool_; }

  // In place of `add_rows`, for rows that have been painted elsewhere.
  void add_pixels(Pixels rows);
  void add_png_strip(std::string_view strip);

  /// Puts everything on the disk, under a temporary name, or throws Interrupted soon after
  /// `cancelled`. There must be an annotation if and only if there was a `fullest`.
  void finish(const std::optional<Annotation>& annotation, const std::atomic<bool>& cancelled);

  /// Gives the finished picture its name.
  void commit();

 private:
  void start_encoder(Size size);
  void encode_annotated(const RowSpool& map, const Annotation& annotation,
                        const std::atomic<bool>& cancelled);
  void draw_svg(const RowSpool& map, const Annotation& annotation,
                const std::atomic<bool>& cancelled);

  PictureFormat format_;
  PictureHeader map_;  ///< As it would be with no margins.
  RowPainter painter_;
  OutputFile file_;
  std::optional<OutputFolder> tiles_;
  std::optional<OutputFile> page_;
  /// The key shows what the map turned out to hold, and so decides the size that a file starts
  /// with. Until then an annotated map waits here, and there is no encoder.
  std::optional<RowSpool> spool_;
  std::unique_ptr<Encoder> encoder_;
  std::int64_t rows_added_ = 0;
  bool finished_ = false;
};

}  // namespace chaosmap
