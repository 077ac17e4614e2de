// Where a map's bands go. Each sink checks its input and opens its file when it is made, so that
// bad input throws before any work is done, and the file appears whole or not at all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/npy.h"
#include "graphics/painter.h"
#include "graphics/picture_writer.h"
#include "output/source.h"

namespace chaosmap {

class BandSink {
 public:
  BandSink() = default;
  BandSink(const BandSink&) = delete;
  BandSink& operator=(const BandSink&) = delete;
  virtual ~BandSink() = default;

  /// Says what it would have a computation make of each band. It must take plain bands as well.
  virtual void request(Encoding& encoding, const ComputeLimits& /*limits*/) const {
    encoding.values = true;
  }

  /// Whether it needs the time beside each label. If not, it gets the labels alone.
  virtual bool takes_times() const { return false; }

  virtual void add(const Band& band, const Progress& progress) = 0;
  /// After the last band, does all that takes long or can fail.
  virtual void finish(const Contents& /*contents*/, const Progress& /*progress*/) {}
  /// Gives a finished file its name.
  virtual void commit() {}
};

/// Takes the source's map to each sink, and returns what it held. Throws Interrupted.
Contents transfer(const BandSource& source, std::span<BandSink* const> sinks, Progress& progress);
Contents transfer(const BandSource& source, BandSink& sink, Progress& progress);

/// Colours a map as its recipe says.
class PictureSink final : public BandSink {
 public:
  /// The picture goes to `path`, or with none stays in memory. It has the recipe's size, or else
  /// so many `pixels` inside any margins.
  explicit PictureSink(MapPlan plan, const std::optional<std::filesystem::path>& path = {},
                       std::optional<Size> pixels = {});

  void request(Encoding& encoding, const ComputeLimits& limits) const override;
  bool takes_times() const override { return colors_.shading().times.has_value(); }
  void add(const Band& band, const Progress& progress) override;
  void finish(const Contents& contents, const Progress& progress) override;
  void commit() override;

  // The next five are for a finished picture in memory.

  /// These two use the picture up. They have 8 bits, and show what is transparent over black.
  Image bare_image();
  /// With any margins, which are at least `least`. Their key also has the kinds in `always`.
  Image image(Contents always = {}, const Clearances& least = {});
  /// The pixels that its file would have, which the header describes.
  void read(const PixelSink& take) const;
  PictureHeader header() const;
  /// The bytes of that file.
  std::string png() const;

  /// With the colours resolved.
  std::string recipe() const;

 private:
  std::optional<Annotation> margins(const Contents& contents) const;

  MapPlan plan_;
  ColorMap colors_;
  PictureLayout layout_;
  std::optional<double> dpi_;
  bool has_margins_;
  std::optional<PictureWriter> file_;
  std::optional<Painter> memory_;
  Contents contents_;
};

/// The values, as a .npy file with a last dimension of `channels` if that is more than 1.
class NpySink final : public BandSink {
 public:
  NpySink(const MapPlan& plan, const std::filesystem::path& path, int channels = 1)
      : file_(path, "data"),
        npy_(file_, plan.height(), plan.width(), plan.has_single_values(), channels) {}

  void add(const Band& band, const Progress& /*progress*/) override { npy_.append(band.values); }
  void finish(const Contents& /*contents*/, const Progress& /*progress*/) override {
    file_.finish();
  }
  void commit() override { file_.commit(); }

 private:
  OutputFile file_;
  NpyWriter npy_;
};

/// The values, rounded to 32-bit floats, as a TIFF that has the recipe too.
class TiffSink final : public BandSink {
 public:
  TiffSink(const MapPlan& plan, const std::filesystem::path& path);

  void add(const Band& band, const Progress& progress) override;
  void finish(const Contents& contents, const Progress& progress) override;
  void commit() override { file_.commit(); }

 private:
  OutputFile file_;
  std::unique_ptr<Encoder> encoder_;
  std::size_t row_length_;
};

/// A table with a row for each sample, in reading order: where it is on the two axes, its values,
/// its status, and if `verified` whether it was confirmed. It replaces only a table of the same
/// columns.
class CsvSink final : public BandSink {
 public:
  CsvSink(MapPlan plan, const std::filesystem::path& path, bool verified);

  void add(const Band& band, const Progress& progress) override;
  void finish(const Contents& /*contents*/, const Progress& /*progress*/) override {
    file_.finish();
  }
  void commit() override { file_.commit(); }

 private:
  MapPlan plan_;
  bool verified_;
  OutputFile file_;
  std::vector<std::string> x_cells_;  ///< One for each column of the map.
  std::int32_t row_ = 0;
};

/// Which samples were confirmed, as a .npy file.
class MaskSink final : public BandSink {
 public:
  MaskSink(const MapPlan& plan, const std::filesystem::path& path)
      : file_(path, "mask"), npy_(file_, plan.height(), plan.width()) {}

  void add(const Band& band, const Progress& /*progress*/) override { npy_.append(band.confirmed); }
  void finish(const Contents& /*contents*/, const Progress& /*progress*/) override {
    file_.finish();
  }
  void commit() override { file_.commit(); }

 private:
  OutputFile file_;
  NpyMaskWriter npy_;
};

}  // namespace chaosmap
