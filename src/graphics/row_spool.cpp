#include "graphics/row_spool.h"

#include <algorithm>

namespace chaosmap {

RowSpool::RowSpool(Size size, PixelFormat format, const std::filesystem::path& output)
    : row_bytes_(static_cast<std::int64_t>(format.bytes()) * size.width) {
  const std::int64_t bytes = row_bytes_ * size.height;
  if (bytes <= most_in_memory) {
    memory_.reserve(bytes);
  } else {
    file_.emplace(scratch_folder_for(output));
  }
}

void RowSpool::append(Pixels rows) {
  if (file_) {
    file_->write(file_size_, rows);
    file_size_ += std::ssize(rows);
  } else {
    memory_.insert(memory_.end(), rows.begin(), rows.end());
  }
}

void RowSpool::read(int y, std::span<std::byte> row) const {
  if (file_) {
    file_->read(y * row_bytes_, row);
  } else {
    std::copy_n(memory_.begin() + y * row_bytes_, row_bytes_, row.begin());
  }
}

}  // namespace chaosmap
