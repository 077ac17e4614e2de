#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "compute/tile.h"

namespace chaosmap::explorer {

/// The tiles that were used last, up to so many bytes. Any thread may use it.
class TileCache {
 public:
  explicit TileCache(std::int64_t capacity) : capacity_(capacity) {}

  /// Null if it is not there.
  std::shared_ptr<const Tile> find(const std::string& key);
  void put(const std::string& key, std::shared_ptr<const Tile> tile);
  std::int64_t bytes() const;

 private:
  struct Entry {
    std::string key;
    std::shared_ptr<const Tile> tile;
    std::int64_t bytes() const;
  };

  std::int64_t capacity_;
  mutable std::mutex mutex_;
  std::int64_t bytes_ = 0;
  std::list<Entry> by_age_;  ///< The latest first.
  std::unordered_map<std::string, std::list<Entry>::iterator> by_key_;
};

}  // namespace chaosmap::explorer
