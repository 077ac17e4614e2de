#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "base/scratch_file.h"
#include "compute/encoding.h"

namespace chaosmap {

/// The bottom bands of a mirrored map. Each is encoded with the band that it mirrors, and waits
/// until it is due: in memory, or in a nameless file in `folder`.
class MirrorBuffer {
 public:
  MirrorBuffer(const MapPlan& plan, const Encoding& encoding,
               const std::optional<std::filesystem::path>& folder);

  /// Any threads may put bands at once, in any order. Some of the band's memory may be taken.
  void put(EncodedTile& band);

  /// Takes out the topmost band, once all have been put. False if none is left.
  bool take(EncodedTile& band);

 private:
  struct Entry {
    EncodedTile band;  ///< With a file, it has only its region and its contents.
    std::int64_t offset = 0;
    std::vector<std::size_t> sizes;
  };

  const MapPlan& plan_;
  const Encoding& encoding_;
  std::optional<ScratchFile> file_;

  std::mutex mutex_;
  std::int64_t file_size_ = 0;
  std::map<std::int32_t, Entry> by_top_;
};

}  // namespace chaosmap
