#include "compute/encoding.h"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string_view>

#include "base/parallel.h"
#include "compute/chunks.h"
#include "graphics/png_encoder.h"
#include "graphics/resampler.h"
#include "graphics/row_painter.h"
#include "painting.h"
#include "plan/cost.h"

namespace chaosmap {
namespace {

constexpr std::size_t arrays_of_values = 3;

PngStrips strips_of(const MapPlan& plan, const PictureEncoding& picture) {
  return {plan.width() / picture.samples, plan.height() / picture.samples};
}

/// A tile's rows of a picture.
struct PictureRows {
  PictureRows(const TileJob& job, const PictureEncoding& picture)
      : strips(strips_of(job.plan, picture)),
        top(job.region.top / picture.samples),
        count(job.region.height / picture.samples) {}

  int mirrored_top() const { return strips.height() - top - count; }
  std::size_t pixels() const { return std::size_t{1} * count * strips.width(); }

  PngStrips strips;
  int top, count;
};

/// Memory that is left as it comes, so that the threads that fill it are the first to touch it.
class RawBuffer {
 public:
  explicit RawBuffer(std::size_t size)
      : bytes_(std::make_unique_for_overwrite<char[]>(size)), size_(size) {}  // NOLINT(*-c-arrays)

  std::span<char> bytes() const { return {bytes_.get(), size_}; }
  std::string_view text() const { return {bytes_.get(), size_}; }
  std::span<Rgb> pixels() const {
    return {reinterpret_cast<Rgb*>(bytes_.get()), size_ / sizeof(Rgb)};
  }

 private:
  std::unique_ptr<char[]> bytes_;  // NOLINT(*-c-arrays)
  std::size_t size_;
};

std::vector<std::string> pieces_of(std::span<const Rgb> pixels, const PictureEncoding& picture,
                                   const PngStrips& strips, int top, bool reversed) {
  if (picture.is_png) return png_strips(strips, top, pixels, reversed);

  std::vector<std::string> pieces(1);
  pieces[0].resize(pixels.size_bytes());
  Rgb* const copy = reinterpret_cast<Rgb*>(pieces[0].data());
  parallel_for_runs(pixels.size(), [&](std::size_t first, std::size_t count) {
    const std::span run = pixels.subspan(first, count);
    if (reversed) {
      std::ranges::reverse_copy(run, copy + (pixels.size() - first - count));
    } else {
      std::ranges::copy(run, copy + first);
    }
  });
  return pieces;
}

void paint_on_host(const TileJob& job, const PictureEncoding& picture) {
  const PictureRows rows(job, picture);
  const Band band = job.result.tile.band();
  const RawBuffer buffer(rows.pixels() * sizeof(Rgb));
  if (picture.samples == 1) {
    picture.colors.paint(band.values, band.status, band.confirmed, buffer.pixels());
  } else {
    const PictureLayout layout{{job.region.width, job.region.height},
                               {rows.strips.width(), rows.count}};
    auto next = buffer.pixels().begin();
    RowPainter(picture.colors, layout)
        .add_rows(band.values, band.status, band.confirmed,
                  [&](Pixels pixels) { next = std::ranges::copy(as_rgb(pixels), next).out; });
  }

  job.result.pieces = pieces_of(buffer.pixels(), picture, rows.strips, rows.top, false);
  if (job.mirrored == nullptr) return;
  job.mirrored->pieces =
      pieces_of(buffer.pixels(), picture, rows.strips, rows.mirrored_top(), true);
}

Work paint_on_backend(const TileJob& job, const PictureEncoding& picture, Backend& backend,
                      BusyTime& busy, Progress& progress) {
  const MapPlan& plan = job.plan;
  const PictureRows rows(job, picture);
  const std::size_t bytes = rows.pixels() * sizeof(Rgb) + (picture.is_png ? rows.count : 0);
  const RawBuffer own(bytes);
  const RawBuffer mirrored(job.mirrored != nullptr ? bytes : 0);
  const Values no_values({}, plan.has_single_values());
  const Batch batch{
      plan.system->kernels(), plan.experiment, plan.starts(job.region), no_values, {}, plan.weight};
  const Painting painting{.cells = picture.colors.cells(),
                          .colors = picture.colors.whole_table(),
                          .tables = light_tables(),
                          .samples = picture.samples,
                          .picture = rows.strips,
                          .top = rows.top,
                          .filtered = picture.is_png,
                          .rows = own.bytes(),
                          .mirrored_rows = mirrored.bytes()};
  const Tally tally = busy.during([&] { return backend.paint(batch, painting, progress); });
  if (progress.cancelled) return {};

  const auto pieces = [&](const RawBuffer& buffer, int top) {
    return picture.is_png ? png_strips(rows.strips, top, buffer.text())
                          : pieces_of(buffer.pixels(), picture, rows.strips, top, false);
  };
  job.result.pieces = pieces(own, rows.top);
  if (job.mirrored != nullptr) job.mirrored->pieces = pieces(mirrored, rows.mirrored_top());
  return {tally};
}

Work compute_and_encode(const TileJob& job, Backend& backend, BusyTime& busy, Progress& progress) {
  const auto& [plan, encoding, region, result, mirrored] = job;
  if (encoding.picture && !encoding.values && !plan.verifies() && backend.paints(plan.experiment)) {
    try {
      return paint_on_backend(job, *encoding.picture, backend, busy, progress);
    } catch (const OutOfDeviceMemory&) {  // NOLINT(bugprone-empty-catch)
      // Values can be computed in slices of any size, and painted here.
    }
  }

  result.tile.reset(region, plan.verifies(), plan.has_single_values());
  Work work =
      busy.during([&] { return compute_tile(job.plan, job.result.tile, backend, progress); });
  if (!progress.cancelled) encode_tile(job);
  return work;
}

}  // namespace

void encode_tile(const TileJob& job) {
  const auto& [plan, encoding, region, result, mirrored] = job;
  if (encoding.picture) paint_on_host(job, *encoding.picture);
  if (encoding.store) result.pieces = chunk_files(*encoding.store, result.tile);
  if (mirrored != nullptr && encoding.values) {
    mirrored->tile.reflect(result.tile, plan.width(), plan.height());
  }
}

std::int32_t Encoding::next_cut(const MapPlan& plan, std::int32_t row) const {
  if (!picture) return row + 1;
  const int pixel = row / picture->samples;
  return picture->samples * (picture->is_png ? strips_of(plan, *picture).end_of(pixel) : pixel + 1);
}

void EncodedTile::set_kind(const Encoding& encoding) {
  has_values = encoding.values;
  is_png = encoding.picture && encoding.picture->is_png;
}

Band EncodedTile::band() const {
  Band band = has_values ? tile.band() : Band{};
  band.picture = pieces;
  band.is_png = is_png;
  band.contents = &contents;
  return band;
}

std::vector<std::span<const std::byte>> EncodedTile::arrays() const {
  const Band own = band();
  std::vector arrays{own.values.bytes(), as_bytes(own.status), as_bytes(own.confirmed)};
  for (const std::string& piece : pieces) arrays.push_back(as_bytes(std::span(piece)));
  return arrays;
}

std::vector<std::span<std::byte>> EncodedTile::make_room(const MapPlan& plan,
                                                         const Encoding& encoding,
                                                         const Region& region,
                                                         std::span<const std::size_t> sizes) {
  set_kind(encoding);
  tile.reset(has_values ? region : Region{}, plan.verifies(), plan.has_single_values(),
             plan.experiment.channels());
  tile.region = region;
  std::vector arrays{tile.values().bytes(), as_writable_bytes(std::span(tile.status)),
                     as_writable_bytes(std::span(tile.confirmed))};
  pieces.resize(std::max(sizes.size(), arrays_of_values) - arrays_of_values);
  for (std::string& piece : pieces) {
    piece.resize(sizes[arrays.size()]);
    arrays.push_back(as_writable_bytes(std::span(piece)));
  }
  if (!std::ranges::equal(arrays, sizes, {}, &std::span<std::byte>::size)) {
    throw std::runtime_error("a tile's arrays are not those of its region");
  }
  return arrays;
}

Work run_tile(const TileJob& job, Backend& backend, BusyTime& busy, Progress& progress) {
  auto* const whole = dynamic_cast<TileBackend*>(&backend);
  Work work = whole != nullptr ? busy.during([&] { return whole->run_tile(job, progress); })
                               : compute_and_encode(job, backend, busy, progress);

  const auto complete = [&](EncodedTile& encoded, const Region& region) {
    encoded.tile.region = region;
    encoded.set_kind(job.encoding);
    encoded.contents = {.outcomes = outcomes_of(work.tally),
                        .unconfirmed = work.verification.unconfirmed()};
    encoded.contents.outcomes.drifted = 0;  // A source reports drift apart.
  };
  complete(job.result, job.region);
  if (job.mirrored != nullptr) {
    complete(*job.mirrored, job.region.reflected(job.plan.width(), job.plan.height()));
  }
  return work;
}

std::int64_t min_tile_size(const MapPlan& plan, const Backend& backend) {
  // A chunk, and a strip of a PNG, is about this many samples and is compressed by one thread.
  constexpr double piece = chunk_side * chunk_side;
  // A core takes under a second for so many steps. More would delay checkpoints, and idle ranks.
  constexpr double most_steps = 1 << 28;
  const double steps =
      cost_of(plan.system->kernels(), plan.experiment) * static_cast<double>(plan.sample_weight());
  const auto* const whole = dynamic_cast<const TileBackend*>(&backend);
  const int threads = whole != nullptr ? whole->encoding_threads() : team_threads();
  return std::max(backend.min_batch_size(),
                  static_cast<std::int64_t>(std::min(piece, most_steps / steps)) * threads);
}

}  // namespace chaosmap
