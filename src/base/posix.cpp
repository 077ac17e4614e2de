#include "base/posix.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>

namespace chaosmap {

namespace fs = std::filesystem;

namespace {

/// Calls `move` with how many bytes have moved and how many are left, until none is left.
int transfer_all(std::size_t size, auto move) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t moved = move(static_cast<std::int64_t>(done), size - done);
    if (moved == 0) return ENODATA;
    if (moved > 0) {
      done += moved;
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

}  // namespace

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

fs::path follow_links(fs::path path) {
  constexpr int most_links = 40;  // Linux treats a longer chain of links as a loop.
  std::error_code ignored;        // Opening the file will say what is wrong with it.
  for (int links = 0; links < most_links && fs::is_symlink(path, ignored); ++links) {
    if (fs::canonical(folder_of(path), ignored).string().starts_with("/proc/")) break;
    path = path.parent_path() / fs::read_symlink(path, ignored);
  }
  return path;
}

fs::path temporary_path(const fs::path& folder) {
  std::random_device random;
  return folder / fmt::format(".chaosmap-{:08x}{:08x}.tmp", random(), random());
}

int open_nameless(const fs::path& folder, mode_t permissions) {
  return open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, permissions);
}

int write_all(int descriptor, std::string_view bytes) {
  return transfer_all(bytes.size(), [&](std::int64_t done, std::size_t count) {
    return write(descriptor, bytes.data() + done, count);
  });
}

int write_all_at(int descriptor, std::int64_t offset, std::span<const std::byte> bytes) {
  return transfer_all(bytes.size(), [&](std::int64_t done, std::size_t count) {
    return pwrite(descriptor, bytes.data() + done, count, offset + done);
  });
}

int read_all_at(int descriptor, std::int64_t offset, std::span<std::byte> bytes) {
  return transfer_all(bytes.size(), [&](std::int64_t done, std::size_t count) {
    return pread(descriptor, bytes.data() + done, count, offset + done);
  });
}

void start_writeback(int descriptor) {
  // The result is ignored, because the final sync reports any failure.
  sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
}

}  // namespace chaosmap
