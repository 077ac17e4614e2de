#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <utility>

namespace chaosmap::explorer {

/// The values that were used last, up to a total weight. Any thread may use it.
template <class Value>
class Cache {
 public:
  explicit Cache(std::int64_t capacity) : capacity_(capacity) {}

  /// Null if it is not there.
  std::shared_ptr<Value> find(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    const auto found = by_key_.find(key);
    if (found == by_key_.end()) return nullptr;
    by_age_.splice(by_age_.begin(), by_age_, found->second);
    return found->second->value;
  }

  /// It takes the place of any value that the key has.
  void put(const std::string& key, std::shared_ptr<Value> value, std::int64_t weight = 1) {
    const std::scoped_lock lock(mutex_);
    if (const auto found = by_key_.find(key); found != by_key_.end()) erase(found->second);
    by_age_.push_front({key, std::move(value), weight});
    by_key_[key] = by_age_.begin();
    weight_ += weight;
    while (weight_ > capacity_) erase(std::prev(by_age_.end()));
  }

  std::int64_t capacity() const { return capacity_; }

  std::int64_t weight() const {
    const std::scoped_lock lock(mutex_);
    return weight_;
  }

 private:
  struct Entry {
    std::string key;
    std::shared_ptr<Value> value;
    std::int64_t weight;
  };
  using Place = typename std::list<Entry>::iterator;

  void erase(Place entry) {
    weight_ -= entry->weight;
    by_key_.erase(entry->key);
    by_age_.erase(entry);
  }

  std::int64_t capacity_;
  mutable std::mutex mutex_;
  std::int64_t weight_ = 0;
  std::list<Entry> by_age_;  ///< The latest first.
  std::unordered_map<std::string, Place> by_key_;
};

}  // namespace chaosmap::explorer
