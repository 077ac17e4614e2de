#include "base/standard_streams.h"

#include <fcntl.h>
#include <unistd.h>

#include <string>
#include <system_error>

#include "base/descriptor.h"
#include "base/posix.h"

namespace chaosmap {

void reserve_standard_descriptors() {
  // A new descriptor takes the lowest free number, so this cannot displace another thread's.
  while (true) {
    Descriptor placeholder(open("/dev/null", O_PATH | O_CLOEXEC));
    if (!placeholder || placeholder.get() > STDERR_FILENO) return;
    placeholder.release();
  }
}

bool names_a_closed_stream(const std::filesystem::path& path) {
  const std::filesystem::path target = follow_links(path);
  std::error_code absent;
  if (!equivalent(folder_of(target), "/proc/self/fd", absent)) return false;
  for (const int number : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (target.filename() == std::to_string(number)) return (fcntl(number, F_GETFL) & O_PATH) != 0;
  }
  return false;
}

}  // namespace chaosmap
