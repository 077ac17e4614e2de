#include "compute/store_filler.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <utility>

#include "base/errors.h"
#include "base/parallel.h"
#include "base/stopwatch.h"
#include "compute/drift.h"
#include "compute/encoding.h"
#include "compute/spot_check.h"
#include "compute/store_header.h"

namespace chaosmap {

StoreFiller::StoreFiller(const MapPlan& plan, std::filesystem::path path, const Progress& progress)
    : plan_(plan),
      path_(std::move(path)),
      store_(store_for(plan, path_)),
      columns_(chunks_in(plan.width())),
      state_(std::int64_t{columns_} * chunks_in(plan.height())) {
  survey(progress);
  // In a store with stamps, no record means that no stored sample drifted. Others kept no record.
  const std::int64_t steady = store_.header().stamp.empty() ? 0 : contents_.outcomes.starts();
  drift_ = store_.drift().value_or(Drift{.samples = steady});
}

ChunkIndex StoreFiller::index_of(std::int64_t chunk) const {
  return {static_cast<std::int32_t>(chunk / columns_), static_cast<std::int32_t>(chunk % columns_)};
}

void StoreFiller::survey(const Progress& progress) {
  parallel_for(chunks(), [&](std::int64_t i) {
    if (progress.cancelled)
      throw Interrupted(fmt::format("{} is as it was", quote(path_.string())));
    const ChunkIndex index = index_of(i);
    const std::optional<Chunk> chunk = store_.read(index);
    const Band band = chunk ? band_of(*chunk) : Band{};
    const bool is_stamped = !store_.header().stamp.empty();
    if (chunk &&
        (is_stamped || passes_spot_check(plan_, region_of(store_.header(), index), band))) {
      Contents found;
      found.count(band);
      const std::scoped_lock lock(mutex_);
      contents_ += found;
      state_[i] = State::stored;
    } else if (plan_.mirrored && 2 * index.row * chunk_side >= plan_.height()) {
      state_[i] = State::to_reflect;
    }
  });
}

std::int64_t StoreFiller::chunks_stored() const {
  return std::ranges::count(state_, State::stored);
}

void StoreFiller::forgo_mirror() {
  std::ranges::replace(state_, State::to_reflect, State::to_compute);
}

std::int64_t StoreFiller::starts_to_run() const {
  std::int64_t samples = 0;
  for (std::int64_t i = 0; i < chunks(); ++i) {
    if (state_[i] == State::to_compute)
      samples += region_of(store_.header(), index_of(i)).samples();
  }
  return samples == 0 ? 0 : samples * plan_.sample_weight() + work_at_earlier_times(plan_);
}

/// The next rectangle of chunks to compute. It is as small as will keep the back end busy, so that
/// the back ends finish together and a crash loses little.
std::optional<Region> StoreFiller::next_tile(std::int64_t min_batch_size) {
  const std::scoped_lock lock(mutex_);
  const auto first = std::find(state_.begin() + next_, state_.end(), State::to_compute);
  next_ = first - state_.begin();
  if (first == state_.end()) return std::nullopt;

  const auto is_wanted = [](State state) { return state == State::to_compute; };
  const std::int64_t wanted = std::max(min_batch_size / chunk_side / chunk_side, std::int64_t{1});
  const auto run =
      std::find_if_not(first, first + std::min(wanted, chunks() - next_), is_wanted) - first;
  const ChunkIndex index = index_of(next_);
  const auto columns =
      static_cast<std::int32_t>(std::min<std::int64_t>(run, columns_ - index.column));
  const auto rows = static_cast<std::int32_t>(columns == columns_ ? run / columns_ : 1);
  std::fill_n(first, rows * columns, State::dealt);
  return region_of(store_.header(), index, rows, columns);
}

void StoreFiller::note_stored(const Region& region, const Contents& found) {
  const auto [left, top, width, height] = region;
  const std::scoped_lock lock(mutex_);
  contents_ += found;
  std::fill_n(state_.begin() + std::int64_t{top / chunk_side} * columns_ + left / chunk_side,
              chunks_in(width) * chunks_in(height), State::stored);
}

/// A chunk in the lower half, from those that cover its mirror image in the upper one.
void StoreFiller::reflect(std::int64_t chunk) {
  const Region region = region_of(store_.header(), index_of(chunk));
  Tile upper(region.reflected(plan_.width(), plan_.height()), plan_.verifies());
  read_tile(store_, upper);
  Contents found;
  found.count(upper.band());
  if (found.not_computed > 0) fail_for_a_lost_chunk();

  Tile lower;
  lower.reflect(upper, plan_.width(), plan_.height());
  write_tile(store_, lower);
  note_stored(region, found);
}

/// Call before storing the tile, so that a killed run never leaves drifted chunks unrecorded.
void StoreFiller::note_drift(const Tally& tally) {
  const std::scoped_lock lock(mutex_);
  // Only chunks that were lost and computed again can pass the total, and they were counted once.
  if (drift_.samples + tally.starts() > plan_.samples()) return;
  drift_.drifted += tally.drifted;
  drift_.samples += tally.starts();
  if (drift_.drifted > 0) store_.set_drift(drift_);
}

Computed StoreFiller::fill(Backends backends, Progress& progress, Verification& verification) {
  Work done;
  BusyTime busy;
  const Encoding encoding{.values = false, .store = store_.header()};
  std::map<const Backend*, EncodedTile> tiles;  // Each keeps its memory from one tile to the next.
  for (const Backend* backend : backends) tiles[backend] = {};

  run_on_all(backends, progress, [&](Backend& backend) {
    const std::optional<Region> region = next_tile(min_tile_size(plan_, backend));
    if (!region) return false;
    EncodedTile& tile = tiles.at(&backend);
    const Work work = run_tile({plan_, encoding, *region, tile}, backend, busy, progress);
    if (progress.cancelled) return false;
    note_drift(work.tally);
    write_chunk_files(store_, *region, tile.pieces);
    note_stored(*region, tile.contents);
    const std::scoped_lock lock(mutex_);
    done += work;
    return true;
  });
  parallel_for(chunks(), [&](std::int64_t chunk) {
    if (state_[chunk] == State::to_reflect && !progress.cancelled) reflect(chunk);
  });
  verification = done.verification;
  confirm_at_earlier_times(plan_, verification, *backends.front(), progress);
  if (progress.cancelled) throw Interrupted();

  const Tally tally = with_drift(contents_.outcomes, drift_) + work_of(done.tally);
  keep_drift(store_, tally);
  store_.mend(labels_of(plan_));
  store_.sync();
  return {tally, busy.seconds()};
}

void StoreFiller::read_back(const Progress& progress, const TakeBand& take) const {
  if (take) {
    Progress uncounted;  // Computing is all that a render's progress counts.
    read_in_bands(plan_, rows_to_read(store_), plan_.verifies(), uncounted, take, [&](Tile& tile) {
      if (progress.cancelled) throw Interrupted();
      read_tile(store_, tile);
      Contents found;
      found.count(tile.band());
      if (found.not_computed > 0) fail_for_a_lost_chunk();
    });
    return;
  }
  parallel_for(chunks(), [&](std::int64_t chunk) {
    if (!progress.cancelled && !store_.holds(index_of(chunk))) fail_for_a_lost_chunk();
  });
}

void StoreFiller::fail_for_a_lost_chunk() const {
  throw std::runtime_error(
      fmt::format("a chunk of {} vanished or was damaged during the run; run the same command "
                  "again to compute it",
                  quote(path_.string())));
}

std::string StoreFiller::resume_note() const {
  return fmt::format("{} holds {} of {} chunks; run the same command again to go on",
                     quote(path_.string()), chunks_stored(), chunks());
}

}  // namespace chaosmap
