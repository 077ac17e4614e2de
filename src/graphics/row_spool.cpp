#include "graphics/row_spool.h"

#include <algorithm>

namespace chaosmap {

RowSpool::RowSpool(Size size, const std::filesystem::path& output) : width_(size.width) {
  const std::int64_t pixels = width_ * size.height;
  if (pixels <= most_in_memory) {
    memory_.reserve(pixels);
  } else {
    file_.emplace(scratch_folder_for(output));
  }
}

void RowSpool::append(std::span<const Rgb> rows) {
  if (file_) {
    file_->write(file_size_, std::as_bytes(rows));
    file_size_ += std::ssize(std::as_bytes(rows));
  } else {
    memory_.insert(memory_.end(), rows.begin(), rows.end());
  }
}

void RowSpool::read(int y, std::span<Rgb> row) const {
  if (file_) {
    file_->read(y * width_ * std::int64_t{sizeof(Rgb)}, std::as_writable_bytes(row));
  } else {
    std::copy_n(memory_.begin() + y * width_, width_, row.begin());
  }
}

}  // namespace chaosmap
