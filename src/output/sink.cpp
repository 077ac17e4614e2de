#include "output/sink.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "compute/drift.h"
#include "graphics/png_encoder.h"
#include "output/style.h"
#include "recipe/toml.h"

namespace chaosmap {

Contents transfer(const BandSource& source, std::span<BandSink* const> sinks, Progress& progress) {
  Contents contents;
  const Drift drift = source.read(progress, [&](const Band& band) {
    contents.count(band);
    for (BandSink* sink : sinks) sink->add(band, progress);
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
      pixels_(pixels.value_or(plan_.recipe.size("size"))) {
  const PictureLayout layout{{plan_.width(), plan_.height()}, pixels_};
  if (path) {
    file_.emplace(*path, colors_, layout, margins_of(plan_, colors_, Contents::of_every_kind()),
                  recipe());
  } else {
    memory_.emplace(colors_, layout);
  }
}

void PictureSink::request(Encoding& encoding, const ComputeLimits& limits) const {
  const int samples = plan_.width() / pixels_.width;
  const std::int64_t row =
      std::int64_t{plan_.width()} * samples;  // The samples of a row of pixels.
  const bool is_whole = Size{pixels_.width * samples, pixels_.height * samples} ==
                        Size{plan_.width(), plan_.height()};
  if (!file_ || !is_whole || row > limits.band_samples) {
    encoding.values = true;
    return;
  }
  const int strip_rows =
      std::min(PngStrips(pixels_.width, pixels_.height).most_rows(), pixels_.height);
  encoding.picture = {colors_, samples,
                      file_->takes_png_strips() && row * strip_rows <= limits.band_samples};
}

void PictureSink::add(const Band& band, const Progress& progress) {
  if (file_ && !band.picture.empty()) {
    for (const std::string& piece : band.picture) {
      if (band.is_png) {
        file_->add_png_strip(piece);
      } else {
        file_->add_pixels({reinterpret_cast<const Rgb*>(piece.data()), piece.size() / sizeof(Rgb)});
      }
    }
    return;
  }

  // A few rows can be many pixels, and Ctrl-C is checked only between pieces.
  const std::int64_t area = std::int64_t{pixels_.width} * pixels_.height;
  const std::size_t piece =
      plan_.width() * std::max((std::int64_t{plan_.height()} << 23) / area, std::int64_t{1});

  std::vector<double> firsts(band.channels > 1 ? band.status.size() : 0);
  for (std::size_t i = 0; i < firsts.size(); ++i) firsts[i] = band.values[i * band.channels];
  const ConstValues shown = firsts.empty() ? band.values : ConstValues(firsts);

  for (std::size_t first = 0; first < shown.size(); first += piece) {
    if (progress.cancelled) throw Interrupted();
    const auto part = [&](auto all) {
      return all.empty() ? all : all.subspan(first, std::min(piece, all.size() - first));
    };
    if (file_) file_->add_rows(part(shown), part(band.status), part(band.confirmed));
    if (memory_) memory_->add_rows(part(shown), part(band.status), part(band.confirmed));
  }
}

void PictureSink::finish(const Contents& contents, const Progress& progress) {
  contents_ = contents;
  if (file_) file_->finish(margins_of(plan_, colors_, contents), progress.cancelled);
}

void PictureSink::commit() {
  if (file_) file_->commit();
}

Image PictureSink::bare_image() {
  return std::move(memory_).value().finish();  // NOLINT(*-optional-access)
}

Image PictureSink::image(Contents always, const Clearances& least) {
  const std::optional<Annotation> margins = margins_of(plan_, colors_, always += contents_);
  return margins ? annotate(bare_image(), *margins, least) : bare_image();
}

std::string PictureSink::png() { return png_of(image(), recipe()); }

std::string PictureSink::recipe() const { return format_recipe(plan_.recipe); }

}  // namespace chaosmap
