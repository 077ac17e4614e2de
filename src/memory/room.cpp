#include "memory/room.h"

#include <fmt/format.h>
#include <unistd.h>

#include "support/errors.h"
#include "support/wording.h"

namespace chaosmap {

void check_room(std::int64_t bytes, std::string_view advice) {
  const std::int64_t memory = std::int64_t{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE);
  if (memory <= 0 || bytes <= memory) return;
  throw BadInput(fmt::format("the results would take {}B of memory, and this machine has {}B; {}",
                             count_text(static_cast<double>(bytes)),
                             count_text(static_cast<double>(memory)), advice));
}

}  // namespace chaosmap
