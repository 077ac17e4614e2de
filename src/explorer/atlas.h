// Where a sheet's values come from: the cache, a mirror image, or the back ends.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>

#include "explorer/sheet.h"
#include "explorer/tile_cache.h"
#include "explorer/workshop.h"
#include "image/color_map.h"

namespace chaosmap::explorer {

/// Any thread may use it. Its slow functions throw Interrupted once they are not wanted.
class Atlas {
 public:
  struct Figures {
    std::int64_t tiles_computed, tiles_cancelled, jobs, cache_bytes;
  };

  Atlas(const Processor& processor, std::int64_t cache_bytes)
      : cache_(cache_bytes), workshop_(processor) {}

  std::shared_ptr<const Tile> tile(const Sheet& sheet, const Region& region, const Wanted& wanted);

  /// The PNG that `render` makes of the sheet, whose colours have been resolved to these.
  std::string picture(const Sheet& sheet, const ColorMap& colors, const Wanted& wanted);

  Figures figures() const { return {computed_, cancelled_, workshop_.load(), cache_.bytes()}; }

 private:
  std::shared_ptr<const Tile> recall(const Sheet& sheet, const Region& region);

  TileCache cache_;
  std::atomic<std::int64_t> computed_ = 0, cancelled_ = 0;
  Workshop workshop_;
};

}  // namespace chaosmap::explorer
