#include "output/results.h"

#include <algorithm>
#include <stdexcept>

#include "base/cgroup.h"
#include "base/errors.h"
#include "base/parallel.h"
#include "base/stored.h"
#include "base/wording.h"

#include <fmt/format.h>
#include <unistd.h>

namespace chaosmap {
namespace {

/// The machine's, or a container's share of it.
std::int64_t memory_bytes() {
  const std::int64_t physical = std::int64_t{sysconf(_SC_PHYS_PAGES)} * sysconf(_SC_PAGESIZE);
  static const double share = memory_limit("/");
  return static_cast<std::int64_t>(std::min(share, static_cast<double>(physical)));
}

}  // namespace

HeldResults::HeldResults(std::int64_t count, bool single_precision, bool verified, int values_each)
    : channels(values_each) {
  const int bytes_each = (single_precision ? 4 : 8) * channels + 1 + (verified ? 1 : 0);
  check_memory(count * bytes_each,
               "ask for fewer, or use the command, which streams a map of any size to a store");
  if (!single_precision) values = std::vector<double>();
  std::visit([&](auto& numbers) { numbers.resize(count * channels); }, values);
  status.resize(count);
  confirmed.resize(verified ? count : 0);
}

void HeldResults::put(std::int64_t first, const Band& band) {
  if (band.channels != channels) throw std::logic_error("a band with other channels");
  parallel_for_runs(band.status.size(), [&](std::size_t from, std::size_t count) {
    const std::int64_t to = first + static_cast<std::int64_t>(from);
    const auto convert = [&]<class Real>(std::vector<Real>& numbers) {
      band.values.subspan(from * channels, count * channels).visit([&](auto given) {
        std::ranges::transform(given, numbers.begin() + to * channels, as_stored<Real>);
      });
    };
    std::visit(convert, values);
    std::copy_n(&band.status[from], count, &status[to]);
    if (!confirmed.empty()) std::copy_n(&band.confirmed[from], count, &confirmed[to]);
  });
}

void HeldResults::get(std::int64_t first, Tile& tile) const {
  const auto copy = [&](const auto& from, auto&& to, int each) {
    if (!to.empty()) std::copy_n(from.begin() + first * each, to.size(), to.begin());
  };
  std::visit(
      [&](const auto& numbers) {
        tile.values().visit([&](auto to) { copy(numbers, to, channels); });
      },
      values);
  copy(status, tile.status, 1);
  copy(confirmed, tile.confirmed, 1);
}

void check_memory(std::int64_t bytes, std::string_view advice) {
  const std::int64_t memory = memory_bytes();
  if (memory <= 0 || bytes <= memory) return;
  throw BadInput(fmt::format("the results would take {}B of memory, and this machine has {}B; {}",
                             count_text(static_cast<double>(bytes)),
                             count_text(static_cast<double>(memory)), advice));
}

}  // namespace chaosmap
