#include "features/bench/report.h"

#include <fmt/format.h>

namespace chaosmap::bench {
namespace {

constexpr double most_spread = 0.25;
constexpr double least_cpu_share = 0.8;
/// Starting threads makes shorter runs vary, on the quietest machine.
constexpr double least_steady_seconds = 0.02;

void note_noise(const Sample& seconds, std::vector<std::string>& warnings) {
  if (seconds.most == 0 || seconds.spread() <= most_spread) return;
  warnings.push_back(fmt::format("noisy: its runs differ by {:.0f}%", 100 * seconds.spread()));
}

}  // namespace

std::vector<std::string> Row::warnings() const {
  std::vector<std::string> found;
  if (share_of_peak && *share_of_peak > 1) {
    found.push_back(fmt::format("impossible: {:.0f}% of the FMA peak", 100 * *share_of_peak));
  }
  if (most_speedup && speedup > *most_speedup) {
    found.push_back(fmt::format("impossible: {:.3g} times as fast, where {:.3g} is the most",
                                speedup, *most_speedup));
  }
  if (is_small_on_purpose && total_seconds.least < least_steady_seconds) return found;

  if (cpu_share < least_cpu_share) {
    found.push_back(
        fmt::format("busy machine: its threads ran for {:.0f}% of the time", 100 * cpu_share));
  }
  note_noise(total_seconds, found);
  if (needs_full_lanes && !is_small_on_purpose && lanes_full < least_lanes_full) {
    found.push_back(fmt::format("too small a map: its lanes were {:.0f}% full", 100 * lanes_full));
  }
  return found;
}

std::vector<std::string> warnings_of(const Group& group, std::size_t index) {
  std::vector<std::string> found = group[index].warnings();
  if (index > 0 && found.empty() && !group.front().warnings().empty()) {
    found.emplace_back("its speed-up is over a figure that is in doubt");
  }
  return found;
}

std::vector<std::string> Report::warnings() const {
  std::vector<std::string> all;
  const auto add = [&](const std::string& what, const std::vector<std::string>& found) {
    for (const std::string& warning : found) all.push_back(fmt::format("{}: {}", what, warning));
  };
  const auto add_groups = [&](const std::vector<Group>& groups) {
    for (const Group& group : groups) {
      for (const Row& row : group) {
        if (row.processor == "cuda" && simulated()) continue;  // It is marked as meaningless.
        add(fmt::format("{} {}, {} in {}, side {}", row.processor, row.program, row.workload,
                        name_of(row.precision), row.side),
            row.warnings());
      }
    }
  };
  for (const auto& groups : {ladders, step_costs, size_sweep, {thread_sweep}}) add_groups(groups);
  std::vector<std::string> of_picture;
  note_noise(picture.encode_seconds, of_picture);
  add("encoding a PNG", of_picture);
  for (const OutputTiming& output : outputs) add("values to " + output.format, output.warnings());
  for (const CommandTiming& command : commands) {
    add(fmt::format("the command on {}, side {}", command.backend, command.side),
        command.warnings());
  }
  return all;
}

std::vector<std::string> OutputTiming::warnings() const {
  std::vector<std::string> found;
  note_noise(cpu_seconds.spread() > seconds.spread() ? cpu_seconds : seconds, found);
  return found;
}

std::vector<std::string> CommandTiming::warnings() const {
  std::vector<std::string> found;
  note_noise(seconds, found);
  return found;
}

std::optional<int> Report::crossover() const {
  std::optional<int> side;
  for (const Group& group : size_sweep) {
    if (group.back().speedup <= 1) {
      side.reset();
    } else if (!side) {
      side = group.back().side;
    }
  }
  return side;
}

}  // namespace chaosmap::bench
