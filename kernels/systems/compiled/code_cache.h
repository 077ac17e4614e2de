#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <vector>

#include "tape/compiled_trial.h"

namespace chaosmap {

/// A back end's code for each trial, in the variants that `Key` tells apart. Threads may share it.
/// `Code` may be incomplete where the cache is declared.
template <class Key, class Code>
class CodeCache {
 public:
  /// The first to ask calls `compile` for a shared_ptr to the code, and the others wait for it.
  std::shared_ptr<const Code> get(const std::shared_ptr<const tape::CompiledTrial>& trial,
                                  const Key& key, const auto& compile) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(entries_, [](const Entry& entry) { return entry.trial.expired(); });
    for (const Entry& entry : entries_) {
      if (entry.key == key && entry.trial.lock() == trial) return entry.code;
    }
    entries_.push_back({trial, key, compile()});
    return entries_.back().code;
  }

 private:
  struct Entry {
    std::weak_ptr<const tape::CompiledTrial> trial;
    Key key;
    std::shared_ptr<const Code> code;
  };

  std::mutex mutex_;
  std::vector<Entry> entries_;
};

}  // namespace chaosmap
