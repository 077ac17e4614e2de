// Computes what a store lacks.
#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "compute/chunks.h"
#include "compute/compute.h"
#include "store/store.h"

namespace chaosmap {

class StoreFiller {
 public:
  /// Opens or creates the plan's store, and reads it through to see which chunks are whole and in
  /// their places. Throws BadInput as `store_for` does, and Interrupted.
  StoreFiller(const MapPlan& plan, std::filesystem::path path, const Progress& progress);

  std::int64_t chunks() const { return std::ssize(state_); }
  std::int64_t chunks_stored() const;

  /// Has the lower half of a mirrored map computed, rather than read from the upper one.
  void forgo_mirror();

  /// The count that `Progress` reaches when the store is full.
  std::int64_t starts_to_run() const;

  /// Each back end takes missing chunks as it comes free, and stores them itself. The result's
  /// outcomes count the whole store, and its verification only what was computed now.
  Computed fill(Backends backends, Progress& progress, Verification& verification);

  /// Once it is filled, hands the map to `take` from the top down, if there is a `take`. Either way
  /// it throws std::runtime_error if a chunk has been lost meanwhile.
  void read_back(const Progress& progress, const TakeBand& take) const;

  const Contents& contents() const { return contents_; }

  /// What to tell the user of a run that has stopped short.
  std::string resume_note() const;

 private:
  enum class State : std::uint8_t { to_compute, to_reflect, dealt, stored };

  ChunkIndex index_of(std::int64_t chunk) const;
  void survey(const Progress& progress);
  std::optional<Region> next_tile(std::int64_t min_batch_size);
  void note_stored(const Region& region, const Contents& found);
  void reflect(std::int64_t chunk);
  void note_drift(const Tally& tally);
  [[noreturn]] void fail_for_a_lost_chunk() const;

  const MapPlan& plan_;
  std::filesystem::path path_;
  Store store_;
  std::int32_t columns_;

  std::mutex mutex_;
  std::vector<State> state_;  ///< Of each chunk, in reading order.
  std::int64_t next_ = 0;     ///< No chunk before it is still to compute.
  Contents contents_;
  Drift drift_;  ///< A count over computed samples, whose share is applied to the rest.
};

}  // namespace chaosmap
