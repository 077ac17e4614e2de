#include "frontends/explorer/tile_cache.h"

#include <utility>

namespace chaosmap::explorer {

std::int64_t TileCache::Entry::bytes() const {
  constexpr std::int64_t bookkeeping = 512;  // The fixed cost, which dominates a tiny tile.
  constexpr std::int64_t each = sizeof(double) + sizeof(Status);
  return bookkeeping + each * std::ssize(tile->status) + std::ssize(tile->confirmed);
}

std::shared_ptr<const Tile> TileCache::find(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  const auto found = by_key_.find(key);
  if (found == by_key_.end()) return nullptr;
  by_age_.splice(by_age_.begin(), by_age_, found->second);
  return found->second->tile;
}

void TileCache::put(const std::string& key, std::shared_ptr<const Tile> tile) {
  const std::scoped_lock lock(mutex_);
  if (by_key_.contains(key)) return;
  by_age_.push_front({key, std::move(tile)});
  by_key_[key] = by_age_.begin();
  bytes_ += by_age_.front().bytes();
  for (; bytes_ > capacity_; by_age_.pop_back()) {
    bytes_ -= by_age_.back().bytes();
    by_key_.erase(by_age_.back().key);
  }
}

std::int64_t TileCache::bytes() const {
  const std::scoped_lock lock(mutex_);
  return bytes_;
}

}  // namespace chaosmap::explorer
