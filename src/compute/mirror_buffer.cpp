#include "compute/mirror_buffer.h"

#include <algorithm>
#include <span>

namespace chaosmap {

MirrorBuffer::MirrorBuffer(const MapPlan& plan, std::int32_t rows,
                           const std::optional<std::filesystem::path>& folder)
    : single_precision_(plan.has_single_values()), samples_(std::int64_t{rows} * plan.width()) {
  if (folder) {
    file_.emplace(*folder);
  } else {
    in_memory_.reset({0, 0, plan.width(), rows}, plan.verifies());
  }
}

std::int64_t MirrorBuffer::bytes_each(const MapPlan& plan) {
  return plan.has_single_values() ? 6 : 10;
}

MirrorBuffer::Offsets MirrorBuffer::offsets_of(const Tile& tile) const {
  const std::int64_t first = std::int64_t{tile.region.top} * tile.region.width;
  const std::int64_t value_bytes = single_precision_ ? sizeof(float) : sizeof(double);
  return {.values = first * value_bytes,
          .status = samples_ * value_bytes + first,
          .confirmed = samples_ * (value_bytes + 1) + first};
}

void MirrorBuffer::put(const Tile& tile) {
  if (!file_) {
    in_memory_.copy_from(tile);
    return;
  }
  const Offsets at = offsets_of(tile);
  if (single_precision_) {
    const std::vector<float> singles(tile.values.begin(), tile.values.end());
    file_->write(at.values, std::as_bytes(std::span(singles)));
  } else {
    file_->write(at.values, std::as_bytes(std::span(tile.values)));
  }
  file_->write(at.status, std::as_bytes(std::span(tile.status)));
  file_->write(at.confirmed, std::as_bytes(std::span(tile.confirmed)));
}

void MirrorBuffer::get(Tile& tile) const {
  if (!file_) {
    tile.copy_from(in_memory_);
    return;
  }
  const Offsets at = offsets_of(tile);
  if (single_precision_) {
    std::vector<float> singles(tile.values.size());
    file_->read(at.values, std::as_writable_bytes(std::span(singles)));
    std::ranges::copy(singles, tile.values.begin());
  } else {
    file_->read(at.values, std::as_writable_bytes(std::span(tile.values)));
  }
  file_->read(at.status, std::as_writable_bytes(std::span(tile.status)));
  file_->read(at.confirmed, std::as_writable_bytes(std::span(tile.confirmed)));
}

}  // namespace chaosmap
