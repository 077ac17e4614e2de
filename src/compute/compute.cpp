#include "compute/compute.h"

#include <omp.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <utility>

#include "base/errors.h"
#include "base/stopwatch.h"
#include "base/threads.h"
#include "compute/mirror_buffer.h"

namespace chaosmap {
namespace {

bool mirrors_in_memory(const MapPlan& plan, const ComputeLimits& limits) {
  return std::int64_t{plan.height() / 2} * plan.width() <= limits.mirror_samples;
}

/// The rows at the top whose reflections are the rows at the bottom.
std::int32_t mirrored_rows(const MapPlan& plan, const ComputeLimits& limits,
                           const Encoding& encoding) {
  const int unit = encoding.picture ? encoding.picture->samples : 1;
  const bool has_room = limits.spill || mirrors_in_memory(plan, limits);
  return plan.mirrored && has_room ? plan.height() / unit / 2 * unit : 0;
}

/// Hands bands of rows to the back ends, and delivers them in order however they finish.
class Bands {
 public:
  Bands(const MapPlan& plan, Backends backends, Progress& progress, const TakeBand& take,
        const ComputeLimits& limits, const Encoding& encoding)
      : plan_(plan),
        encoding_(encoding),
        backend_count_(std::ssize(backends)),
        progress_(progress),
        take_(take),
        width_(plan.width()),
        most_rows_(
            std::max(limits.band_samples / plan.experiment.channels() / width_, std::int64_t{1})),
        kept_rows_(mirrored_rows(plan, limits, encoding)),
        rows_to_run_(plan.height() - kept_rows_),
        kept_(plan, encoding,
              kept_rows_ == 0 || mirrors_in_memory(plan, limits) ? std::nullopt : limits.spill) {}

  /// Computes one band. False if there was none left.
  bool work(Backend& backend) {
    std::unique_lock lock(mutex_);
    // Bands that wait for an earlier one take memory. The wait polls, since a cancellation does not
    // notify the condition variable.
    while (pending_ >= 2 * backend_count_ && !progress_.cancelled) {
      delivered_one_.wait_for(lock, std::chrono::milliseconds(50));
    }
    if (assigned_rows_ == rows_to_run_) return false;
    const Region region =
        next_region(encoding_.picture ? min_tile_size(plan_, backend) : backend.min_batch_size());
    const bool is_mirrored = region.top < kept_rows_;
    EncodedTile band = spare();
    EncodedTile mirrored = is_mirrored ? spare() : EncodedTile();
    lock.unlock();

    const Work work = run_tile({plan_, encoding_, region, band, is_mirrored ? &mirrored : nullptr},
                               backend, busy, progress_);
    if (progress_.cancelled) return false;
    if (is_mirrored) kept_.put(mirrored);

    lock.lock();
    done += work;
    if (is_mirrored) {
      done += {.tally = outcomes_of(work.tally), .verification = work.verification};
      spares_.push_front(std::move(mirrored));
    }
    finished_.emplace(region.top, std::move(band));
    deliver(lock);
    return true;
  }

  /// The bottom of a mirrored map, once the rest is delivered.
  void reflect() {
    EncodedTile band = spare();
    while (!progress_.cancelled && kept_.take(band)) take_(band.band());
  }

  Work done;
  BusyTime busy;

 private:
  EncodedTile spare() {
    if (spares_.empty()) return {};
    EncodedTile band = std::move(spares_.back());
    spares_.pop_back();
    return band;
  }

  /// Bands shrink towards the end, so that the back ends finish together despite uneven work.
  Region next_region(std::int64_t min_batch_size) {
    const std::int64_t left = rows_to_run_ - assigned_rows_;
    const std::int64_t share =
        backend_count_ == 1
            ? left
            : std::max(left / (4 * backend_count_), (min_batch_size + width_ - 1) / width_);
    const std::int64_t until = assigned_rows_ < kept_rows_ ? kept_rows_ : rows_to_run_;
    const std::int32_t top = assigned_rows_;
    const std::int64_t last_end = std::min(top + std::min(share, most_rows_), until);
    do {
      assigned_rows_ = encoding_.next_cut(plan_, assigned_rows_);
    } while (assigned_rows_ < last_end && encoding_.next_cut(plan_, assigned_rows_) <= last_end);
    ++pending_;
    return {0, top, width_, assigned_rows_ - top};
  }

  /// Whoever holds the next band is the only one who can deliver, so `take` needs no lock.
  void deliver(std::unique_lock<std::mutex>& lock) {
    while (!progress_.cancelled) {
      const auto next = finished_.extract(delivered_rows_);
      if (next.empty()) return;
      EncodedTile& band = next.mapped();
      lock.unlock();
      // A thread that stands for another rank has no team, but the sinks may need one.
      const int own_threads = team_threads();
      omp_set_num_threads(threads_);
      take_(band.band());
      omp_set_num_threads(own_threads);
      lock.lock();
      delivered_rows_ += band.tile.region.height;
      --pending_;
      spares_.push_back(std::move(band));
      delivered_one_.notify_one();
    }
  }

  const MapPlan& plan_;
  const Encoding& encoding_;
  const std::int64_t backend_count_;
  const int threads_ = team_threads();
  Progress& progress_;
  const TakeBand& take_;
  const std::int32_t width_;
  const std::int64_t most_rows_;
  const std::int32_t kept_rows_, rows_to_run_;
  MirrorBuffer kept_;

  std::mutex mutex_;
  std::condition_variable delivered_one_;
  std::int32_t assigned_rows_ = 0, delivered_rows_ = 0;
  std::int64_t pending_ = 0;  ///< Bands that were handed out and are not yet delivered.
  std::map<std::int32_t, EncodedTile> finished_;
  /// Those that held a mirror image, and may have less memory, are at the front and taken last.
  std::deque<EncodedTile> spares_;
};

}  // namespace

std::int64_t starts_to_run(const MapPlan& plan, const ComputeLimits& limits,
                           const Encoding& encoding) {
  const std::int64_t once =
      plan.samples() - std::int64_t{mirrored_rows(plan, limits, encoding)} * plan.width();
  return once * plan.sample_weight();
}

Computed compute(const MapPlan& plan, Backends backends, Progress& progress, const TakeBand& take,
                 const ComputeLimits& limits, Verification* verification,
                 const Encoding& encoding) {
  Bands bands(plan, backends, progress, take, limits, encoding);
  run_on_all(backends, progress, [&](Backend& backend) { return bands.work(backend); });
  bands.reflect();
  if (verification != nullptr) {
    *verification = bands.done.verification;
    bands.busy.during(
        [&] { confirm_at_earlier_times(plan, *verification, *backends.front(), progress); });
  }
  if (progress.cancelled) throw Interrupted();
  return {bands.done.tally, bands.busy.seconds()};
}

void read_in_bands(const MapPlan& plan, std::int32_t rows, bool verified, Progress& progress,
                   const TakeBand& take, const std::function<void(Tile&)>& fill) {
  Tile tile;
  for (std::int32_t top = 0; top < plan.height(); top += rows) {
    if (progress.cancelled) throw Interrupted();
    tile.reset({0, top, plan.width(), std::min(rows, plan.height() - top)}, verified, false,
               plan.experiment.channels());
    fill(tile);
    take(tile.band());
    progress.finished += static_cast<double>(tile.region.samples());
  }
}

}  // namespace chaosmap
