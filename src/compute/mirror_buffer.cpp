#include "compute/mirror_buffer.h"

#include <numeric>
#include <span>
#include <utility>

namespace chaosmap {

MirrorBuffer::MirrorBuffer(const MapPlan& plan, const Encoding& encoding,
                           const std::optional<std::filesystem::path>& folder)
    : plan_(plan), encoding_(encoding) {
  if (folder) file_.emplace(*folder);
}

void MirrorBuffer::put(EncodedTile& band) {
  std::unique_lock lock(mutex_);
  Entry& entry = by_top_[band.tile.region.top];
  if (!file_) {
    entry.band = std::exchange(band, {});
    return;
  }

  const std::vector arrays = band.arrays();
  for (const std::span array : arrays) entry.sizes.push_back(array.size());
  entry.band.tile.region = band.tile.region;
  entry.band.contents = band.contents;
  std::int64_t offset = entry.offset = file_size_;
  file_size_ += static_cast<std::int64_t>(std::reduce(entry.sizes.begin(), entry.sizes.end()));
  lock.unlock();

  for (const std::span array : arrays) {
    file_->write(offset, array);
    offset += std::ssize(array);
  }
}

bool MirrorBuffer::take(EncodedTile& band) {
  if (by_top_.empty()) return false;
  auto [kept, offset, sizes] = std::move(by_top_.extract(by_top_.begin()).mapped());
  if (!file_) {
    band = std::move(kept);
    return true;
  }

  band.contents = kept.contents;
  for (const std::span array : band.make_room(plan_, encoding_, kept.tile.region, sizes)) {
    file_->read(offset, array);
    offset += std::ssize(array);
  }
  return true;
}

}  // namespace chaosmap
