// Where a view's values come from: the cache, a mirror image, or the back ends.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

#include "frontends/explorer/cache.h"
#include "frontends/explorer/job_queue.h"
#include "frontends/explorer/tiled_view.h"

namespace chaosmap::explorer {

/// Any thread may use it. Its slow functions throw Interrupted once they are not wanted.
class TileProvider {
 public:
  struct Figures {
    std::int64_t tiles_computed, tiles_cancelled, jobs, cache_bytes;
  };

  /// What is computed of a tile that is not in the cache.
  enum class Miss {
    whole_tile,
    kept_part,     ///< Only the samples that are asked for, which are then kept.
    passing_part,  ///< The same, but they are not kept.
  };

  TileProvider(const Processor& processor, std::int64_t cache_bytes)
      : cache_(cache_bytes), jobs_(processor) {}

  /// The region is one of the view's tiles.
  std::shared_ptr<const Tile> tile(const TiledView& view, const Region& region,
                                   const Wanted& wanted);

  /// Gives `target` the samples of any region of the view.
  void fill(Tile& target, const TiledView& view, const Region& region, Miss miss,
            const Wanted& wanted);

  /// Null if it is not in the cache.
  std::shared_ptr<const Tile> recall(const TiledView& view, const Region& region);

  /// For other work that uses the processor's threads, and so takes its turn among the tiles.
  void run(const JobQueue::Job& job, const Wanted& wanted) { jobs_.run(job, wanted); }

  std::int64_t cache_bytes() const { return cache_.capacity(); }
  Figures figures() const { return {computed_, cancelled_, jobs_.load(), cache_.weight()}; }

 private:
  std::shared_ptr<const Tile> computed(const TiledView& view, const Region& region, bool is_kept,
                                       const Wanted& wanted);
  void keep(const TiledView& view, const std::shared_ptr<const Tile>& tile);

  Cache<const Tile> cache_;
  std::atomic<std::int64_t> computed_ = 0, cancelled_ = 0;
  JobQueue jobs_;
};

}  // namespace chaosmap::explorer
