#include "compute/compute.h"

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "base/stopwatch.h"
#include "compute/mirror_buffer.h"

namespace chaosmap {
namespace {

bool mirrors_in_memory(const MapPlan& plan, const ComputeLimits& limits) {
  return std::int64_t{plan.height() / 2} * plan.width() <= limits.mirror_samples;
}

/// The rows at the top whose reflections are the rows at the bottom.
std::int32_t mirrored_rows(const MapPlan& plan, const ComputeLimits& limits) {
  const bool has_room = limits.spill || mirrors_in_memory(plan, limits);
  return plan.mirrored && has_room ? plan.height() / 2 : 0;
}

/// Hands bands of rows to the back ends, and delivers them in order however they finish.
class Bands {
 public:
  Bands(const MapPlan& plan, Backends backends, Progress& progress, const TakeBand& take,
        const ComputeLimits& limits)
      : plan_(plan),
        backend_count_(std::ssize(backends)),
        progress_(progress),
        take_(take),
        width_(plan.width()),
        most_rows_(std::max(limits.band_samples / width_, std::int64_t{1})),
        kept_rows_(mirrored_rows(plan, limits)),
        rows_to_run_(plan.height() - kept_rows_),
        kept_(plan, kept_rows_,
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
    Tile tile = next_tile(backend.min_batch_size());
    lock.unlock();

    Work work;
    {
      const BusyTime::Interval interval(busy);
      work = compute_tile(plan_, tile, backend, progress_);
    }
    if (progress_.cancelled) return false;

    lock.lock();
    done += work;
    if (tile.region.top < kept_rows_) {
      done += {.tally = outcomes_of(work.tally), .verification = work.verification};
    }
    const std::int32_t top = tile.region.top;
    finished_.emplace(top, std::move(tile));
    deliver(lock);
    return true;
  }

  /// The bottom of a mirrored map, once the rest is delivered.
  void reflect() {
    Tile tile = spare();
    for (std::int32_t end = kept_rows_; end > 0 && !progress_.cancelled;
         end -= tile.region.height) {
      const auto rows = static_cast<std::int32_t>(std::min<std::int64_t>(most_rows_, end));
      tile.reset({0, end - rows, width_, rows}, plan_.verifies());
      kept_.get(tile);
      tile.reflect(width_, plan_.height());
      take_(tile.band());
    }
  }

  Work done;
  BusyTime busy;

 private:
  Tile spare() {
    if (spares_.empty()) return {};
    Tile tile = std::move(spares_.back());
    spares_.pop_back();
    return tile;
  }

  /// Bands shrink towards the end, so that the back ends finish together despite uneven work.
  Tile next_tile(std::int64_t min_batch_size) {
    const std::int64_t left = rows_to_run_ - assigned_rows_;
    const std::int64_t share =
        backend_count_ == 1
            ? left
            : std::max(left / (4 * backend_count_), (min_batch_size + width_ - 1) / width_);
    const std::int64_t until = assigned_rows_ < kept_rows_ ? kept_rows_ : rows_to_run_;
    const auto rows =
        static_cast<std::int32_t>(std::min({share, most_rows_, until - assigned_rows_}));
    Tile tile = spare();
    tile.reset({0, assigned_rows_, width_, rows}, plan_.verifies());
    assigned_rows_ += rows;
    ++pending_;
    return tile;
  }

  /// Whoever holds the next band is the only one who can deliver, so `take` needs no lock.
  void deliver(std::unique_lock<std::mutex>& lock) {
    while (!progress_.cancelled) {
      const auto next = finished_.extract(delivered_rows_);
      if (next.empty()) return;
      Tile& tile = next.mapped();
      lock.unlock();
      if (tile.region.top < kept_rows_) kept_.put(tile);
      take_(tile.band());
      lock.lock();
      delivered_rows_ += tile.region.height;
      --pending_;
      spares_.push_back(std::move(tile));
      delivered_one_.notify_one();
    }
  }

  const MapPlan& plan_;
  const std::int64_t backend_count_;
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
  std::map<std::int32_t, Tile> finished_;
  std::vector<Tile> spares_;
};

}  // namespace

std::int64_t starts_to_run(const MapPlan& plan, const ComputeLimits& limits) {
  const std::int64_t once =
      plan.samples() - std::int64_t{mirrored_rows(plan, limits)} * plan.width();
  return once * plan.sample_worth();
}

Computed compute(const MapPlan& plan, Backends backends, Progress& progress, const TakeBand& take,
                 const ComputeLimits& limits, Verification* verification) {
  Bands bands(plan, backends, progress, take, limits);
  run_on_all(backends, progress, [&](Backend& backend) { return bands.work(backend); });
  bands.reflect();
  if (verification != nullptr) {
    const BusyTime::Interval interval(bands.busy);
    *verification = bands.done.verification;
    confirm_at_earlier_times(plan, *verification, *backends.front(), progress);
  }
  if (progress.cancelled) throw Interrupted();
  return {bands.done.tally, bands.busy.seconds()};
}

void read_in_bands(const MapPlan& plan, std::int32_t rows, bool verified, Progress& progress,
                   const TakeBand& take, const std::function<void(Tile&)>& fill) {
  Tile tile;
  for (std::int32_t top = 0; top < plan.height(); top += rows) {
    if (progress.cancelled) throw Interrupted();
    tile.reset({0, top, plan.width(), std::min(rows, plan.height() - top)}, verified);
    fill(tile);
    take(tile.band());
    progress.finished += static_cast<double>(tile.region.samples());
  }
}

}  // namespace chaosmap
