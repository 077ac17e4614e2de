// Where a view's values come from: the cache, a mirror image, or the back ends.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>

#include "frontends/explorer/job_queue.h"
#include "frontends/explorer/tile_cache.h"
#include "frontends/explorer/tiled_view.h"

namespace chaosmap::explorer {

/// Any thread may use it. Its slow functions throw Interrupted once they are not wanted.
class TileProvider {
 public:
  struct Figures {
    std::int64_t tiles_computed, tiles_cancelled, jobs, cache_bytes;
  };

  TileProvider(const Processor& processor, std::int64_t cache_bytes)
      : cache_(cache_bytes), jobs_(processor) {}

  std::shared_ptr<const Tile> tile(const TiledView& view, const Region& region,
                                   const Wanted& wanted);

  /// The PNG that `render` makes of the view.
  std::string picture(const TiledView& view, const Wanted& wanted);

  Figures figures() const { return {computed_, cancelled_, jobs_.load(), cache_.bytes()}; }

 private:
  std::shared_ptr<const Tile> recall(const TiledView& view, const Region& region);

  TileCache cache_;
  std::atomic<std::int64_t> computed_ = 0, cancelled_ = 0;
  JobQueue jobs_;
};

}  // namespace chaosmap::explorer
