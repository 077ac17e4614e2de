#include "output/sink.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "compute/drift.h"
#include "graphics/png_encoder.h"
#include "graphics/tiff.h"
#include "output/picture_layout.h"
#include "output/style.h"
#include "output/table_file.h"
#include "recipe/number.h"
#include "recipe/toml.h"

namespace chaosmap {
namespace {

std::string csv_header_of(const MapPlan& plan, bool verified) {
  std::vector<std::string> names = channel_names(plan);
  for (std::string& name : names) name.insert(0, "end_");
  if (names.empty()) names.emplace_back("value");
  names.emplace_back("status");
  if (verified) names.emplace_back("confirmed");
  for (const std::string_view axis : {"y", "x"}) {
    std::string name = plan.recipe.text(axis);
    while (std::ranges::count(names, name) > 0) name.insert(0, "input_");
    names.insert(names.begin(), name);
  }
  return fmt::format("{}\n", fmt::join(names, ","));
}

/// The number that the kernels start from, with all its digits. `index` rises with it.
std::string coordinate_cell(const MapPlan& plan, bool is_x, std::int32_t index) {
  if (plan.experiment.precision == Precision::f64x2) {
    return format_wide(physics::sample_value(is_x ? plan.plane.x : plan.plane.y, index));
  }
  const SampleIndex sample =
      is_x ? SampleIndex{0, index} : SampleIndex{plan.height() - 1 - index, 0};
  const Point center = plan.system->sample_center(plan.experiment, plan.plane, sample);
  return fmt::to_string(is_x ? center.x : center.y);
}

}  // namespace

Contents transfer(const BandSource& source, std::span<BandSink* const> sinks, Progress& progress) {
  if (std::ranges::any_of(sinks, &BandSink::takes_times)) require_times(source.plan);
  Contents contents;
  const Drift drift = source.read(progress, [&](const Band& band) {
    contents.count(band);
    for (BandSink* sink : sinks) {
      if (source.plan.experiment.has_times() && !sink->takes_times()) {
        const std::vector<double> labels = first_channel(band);
        sink->add(band.with_values(labels), progress);
      } else {
        sink->add(band, progress);
      }
    }
  });
  contents.outcomes = with_drift(contents.outcomes, drift);
  for (BandSink* sink : sinks) sink->finish(contents, progress);
  if (progress.cancelled) throw Interrupted();
  for (BandSink* sink : sinks) sink->commit();
  return contents;
}

Contents transfer(const BandSource& source, BandSink& sink, Progress& progress) {
  return transfer(source, std::array{&sink}, progress);
}

PictureSink::PictureSink(MapPlan plan, const std::optional<std::filesystem::path>& path,
                         std::optional<Size> pixels)
    : plan_(std::move(plan)),
      colors_(resolve_colors(plan_)),
      layout_(layout_of(plan_, colors_, pixels)),
      has_margins_(has_margins(plan_.recipe, path)) {
  if (plan_.recipe.has("dpi")) dpi_ = plan_.recipe.number("dpi");
  if (path) {
    file_.emplace(*path, colors_, layout_, margins(Contents::of_every_kind()), recipe(), dpi_);
  } else {
    memory_.emplace(colors_, layout_);
  }
}

void PictureSink::request(Encoding& encoding, const ComputeLimits& limits) const {
  const int samples = plan_.width() / layout_.pixels.width;
  const std::int64_t row =
      std::int64_t{plan_.width()} * samples;  // The samples of a row of pixels.
  const bool is_whole = Size{layout_.pixels.width * samples, layout_.pixels.height * samples} ==
                        Size{plan_.width(), plan_.height()};
  if (!file_ || !is_whole || !is_painted_by_table(colors_, layout_) || row > limits.band_samples) {
    encoding.values = true;
    return;
  }
  const int strip_rows = std::min(
      PngStrips(layout_.pixels.width, layout_.pixels.height).most_rows(), layout_.pixels.height);
  encoding.picture = {colors_, samples,
                      file_->takes_png_strips() && row * strip_rows <= limits.band_samples};
}

void PictureSink::add(const Band& band, const Progress& progress) {
  if (file_ && !band.picture.empty()) {
    for (const std::string& piece : band.picture) {
      if (band.is_png) {
        file_->add_png_strip(piece);
      } else {
        file_->add_pixels(as_bytes(std::span(piece)));
      }
    }
    return;
  }

  // A few rows can be many pixels, and Ctrl-C is checked only between pieces.
  const std::int64_t area = std::int64_t{layout_.pixels.width} * layout_.pixels.height;
  const std::size_t piece =
      plan_.width() * std::max((std::int64_t{plan_.height()} << 23) / area, std::int64_t{1});

  for (std::size_t first = 0; first < band.status.size(); first += piece) {
    if (progress.cancelled) throw Interrupted();
    const std::size_t count = std::min(piece, band.status.size() - first);
    const ConstValues values = band.values.subspan(first * band.channels, count * band.channels);
    const auto part = [&](auto all) { return all.empty() ? all : all.subspan(first, count); };
    if (file_) file_->add_rows(values, part(band.status), part(band.confirmed));
    if (memory_) memory_->add_rows(values, part(band.status), part(band.confirmed));
  }
}

void PictureSink::finish(const Contents& contents, const Progress& progress) {
  contents_ = contents;
  if (file_) file_->finish(margins(contents), progress.cancelled);
}

void PictureSink::commit() {
  if (file_) file_->commit();
}

Image PictureSink::bare_image() {
  return std::move(memory_).value().finish();  // NOLINT(*-optional-access)
}

Image PictureSink::image(Contents always, const Clearances& least) {
  const std::optional<Annotation> annotation = margins(always += contents_);
  return annotation ? annotate(bare_image(), *annotation, least) : bare_image();
}

void PictureSink::read(const PixelSink& take) const {
  const Pixels map = memory_.value().pixels();  // NOLINT(*-optional-access)
  const std::optional<Annotation> annotation = margins(contents_);
  if (!annotation) {
    take(map);
    return;
  }
  const auto read_row = [&](int y, std::span<std::byte> row) {
    std::ranges::copy(map.subspan(y * row.size(), row.size()), row.begin());
  };
  annotate_in_strips(layout_.pixels, layout_.format, read_row, *annotation,
                     strip_height(layout_.pixels.width), take);
}

PictureHeader PictureSink::header() const {
  const std::optional<Annotation> annotation = margins(contents_);
  return {annotation ? annotated_size(layout_.pixels, *annotation) : layout_.pixels, layout_.format,
          recipe(), dpi_};
}

std::string PictureSink::png() const {
  std::string png;
  PngEncoder encoder([&](std::string_view bytes) { png += bytes; }, header());
  read([&](Pixels rows) { encoder.add_rows(rows); });
  return png;
}

std::string PictureSink::recipe() const { return format_recipe(plan_.recipe); }

std::optional<Annotation> PictureSink::margins(const Contents& contents) const {
  return has_margins_ ? std::optional(full_annotation_of(plan_, colors_, contents)) : std::nullopt;
}

TiffSink::TiffSink(const MapPlan& plan, const std::filesystem::path& path)
    : file_(path, "data"),
      row_length_(std::size_t{1} * plan.width() * plan.experiment.own_channels()) {
  check_tiff_output(file_, "data");
  encoder_ = float_tiff_encoder(file_, {plan.width(), plan.height()},
                                plan.experiment.own_channels(), format_recipe(plan.recipe));
}

void TiffSink::add(const Band& band, const Progress& progress) {
  std::vector<float> row(row_length_);
  for (std::size_t first = 0; first < band.values.size(); first += row.size()) {
    if (progress.cancelled) throw Interrupted();
    for (std::size_t i = 0; i < row.size(); ++i)
      row[i] = static_cast<float>(band.values[first + i]);
    encoder_->add_rows(as_bytes(std::span(row)));
  }
}

void TiffSink::finish(const Contents& /*contents*/, const Progress& progress) {
  encoder_->finish(progress.cancelled);
  file_.finish();
}

CsvSink::CsvSink(MapPlan plan, const std::filesystem::path& path, bool verified)
    : plan_(std::move(plan)), verified_(verified), file_(path, "data") {
  const std::string header = csv_header_of(plan_, verified_);
  refuse_foreign_table("data", path, "the table of such a map",
                       [&](std::string_view line) { return fmt::format("{}\n", line) == header; });
  file_.write(header);
  for (std::int32_t column = 0; column < plan_.width(); ++column) {
    x_cells_.push_back(coordinate_cell(plan_, /*is_x=*/true, column));
  }
}

void CsvSink::add(const Band& band, const Progress& progress) {
  for (std::size_t sample = 0; sample < band.status.size(); ++row_) {
    if (progress.cancelled) throw Interrupted();
    const std::string y = coordinate_cell(plan_, /*is_x=*/false, plan_.height() - 1 - row_);
    std::string lines;
    const auto out = std::back_inserter(lines);
    for (const std::string& x : x_cells_) {
      fmt::format_to(out, "{},{},", x, y);
      for (int channel = 0; channel < band.channels; ++channel) {
        const double value = band.values[sample * band.channels + channel];
        fmt::format_to(out, "{},", std::isnan(value) ? std::abs(value) : value);
      }
      lines += status_word(band.status[sample]);
      if (verified_) lines += band.confirmed[sample] != 0 ? ",1" : ",0";
      lines += '\n';
      ++sample;
    }
    file_.write(lines);
  }
}

}  // namespace chaosmap
