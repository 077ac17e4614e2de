#include "output/memory_check.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "base/errors.h"
#include "base/wording.h"

namespace chaosmap {
namespace {

/// The machine's, or a container's share of it.
std::int64_t memory_bytes() {
  const std::int64_t physical = std::int64_t{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE);
  std::int64_t share = 0;
  return std::ifstream("/sys/fs/cgroup/memory.max") >> share ? std::min(share, physical) : physical;
}

}  // namespace

void check_memory(std::int64_t bytes, std::string_view advice) {
  const std::int64_t memory = memory_bytes();
  if (memory <= 0 || bytes <= memory) return;
  throw BadInput(fmt::format("the results would take {}B of memory, and this machine has {}B; {}",
                             count_text(static_cast<double>(bytes)),
                             count_text(static_cast<double>(memory)), advice));
}

}  // namespace chaosmap
