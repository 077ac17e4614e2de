#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstddef>
#include <string>
#include <vector>

#include "base/wording.h"
#include "features/bench/report.h"

namespace chaosmap::bench {
namespace {

/// To three digits. What would round to 1000 ms is given in seconds.
std::string time_text(double seconds) {
  return seconds < 0.9995 ? fmt::format("{:.3g} ms", 1000 * seconds)
                          : fmt::format("{:.3g} s", seconds);
}

std::string machine_of(const Report& report) {
  std::string text = fmt::format("build  {}\ncpu    {}, {}, {} threads\n", report.build, report.cpu,
                                 report.instruction_set, report.threads);
  text += report.gpu ? fmt::format("cuda   {}, {} multiprocessors\n", report.gpu->name,
                                   report.gpu->multiprocessors)
                     : fmt::format("cuda   no GPU, so no GPU figures: {}\n", report.no_gpu);
  if (report.simulated())
    text += "       SIMULATED: the cuda timings are meaningless; its counts and bits are real\n";
  return text + fmt::format(
                    "\nMedians of {} runs in turn, after a warm-up; spread is their range. Steps "
                    "are those really run,\n"
                    "over the kernel time. Pixels and speed-ups are end to end, to values in the "
                    "host's memory.\n"
                    "Every program has the same window, and a speed-up compares steps a second.\n"
                    "A step has {} multiplies and fused multiply-adds, or {} with the flip test.\n",
                    report.repeats, report.plain_step_multiplies, report.flip_step_multiplies);
}

std::string heading(const std::string& title) {
  return fmt::format("\n{:<28}{:>5}{:>9}{:>9}{:>10}{:>11}{:>7}{:>7}{:>9}  {}\n", title, "side",
                     "steps/s", "pixels/s", "kernel", "end to end", "spread", "lanes", "speed-up",
                     "of FMA peak");
}

/// Starts a line whose figures are in doubt.
char mark_of(const std::vector<std::string>& warnings) { return warnings.empty() ? ' ' : '!'; }

std::string line_of(const Row& row, char mark, const Report& report) {
  std::string last;
  if (row.peak && row.share_of_peak)
    last = fmt::format("  {:.0f}% of {}/s", 100 * *row.share_of_peak, count_text(*row.peak));
  if (row.processor == "cuda" && report.simulated()) last = "  (simulated: meaningless)";
  return fmt::format("{} {:<5}{:<21}{:>5}{:>9}{:>9}{:>10}{:>11}{:>6.0f}%{:>6.1f}%{:>8.3g}x{}\n",
                     mark, row.processor, row.program, row.side, count_text(row.steps_per_second()),
                     count_text(row.pixels_per_second()), time_text(row.kernel_seconds.median),
                     time_text(row.total_seconds.median), 100 * row.total_seconds.spread(),
                     100 * row.lanes_full, row.speedup, last);
}

std::string lines_of(const Group& group, const Report& report) {
  std::string text;
  for (std::size_t i = 0; i < group.size(); ++i) {
    text += line_of(group[i], mark_of(warnings_of(group, i)), report);
  }
  return text;
}

std::string step_costs_of(const Report& report) {
  std::string text = "\nThe cost of a step, in plain steps\n";
  for (const Group& group : report.step_costs) {
    const Row& plain = group.front();
    text += fmt::format(
        "  {:<5}{:<21}{}  twin {:.2f}, tangent {:.2f}{}\n", plain.processor, plain.program,
        name_of(plain.precision), group.at(1).step_cost, group.at(2).step_cost,
        plain.processor == "cuda" && report.simulated() ? "  (simulated: meaningless)" : "");
  }
  return text;
}

std::string size_sweep_of(const Report& report) {
  std::string text = heading("flip map, f32, by size");
  for (const Group& group : report.size_sweep) text += lines_of(group, report);
  if (!report.gpu || report.simulated()) return text;
  const std::optional<int> side = report.crossover();
  return text + (side ? fmt::format("  The GPU overtakes the CPU from {0} x {0} on.\n", *side)
                      : "  The GPU does not overtake the CPU at these sizes.\n");
}

std::string warps_of(const Report& report) {
  if (!report.warps) return "";
  return fmt::format(
      "\nWarps are {0:.1f}% full on a {1} x {1} flip map, 32 times the grid of threads\n",
      100 * report.warps->share, report.warps->side);
}

std::string picture_of(const PictureTiming& picture) {
  return fmt::format(
      "\nColouring and encoding a {0} x {0} PNG\n  {1:.3g} s, which is {2:.1f}% of the CPU's "
      "{3:.3g} s render; {4:.3g} s on one thread\n",
      picture.side, picture.encode_seconds.median,
      100 * picture.encode_seconds.median / picture.render_seconds, picture.render_seconds,
      picture.one_thread_encode_seconds.median);
}

std::string outputs_of(const Report& report) {
  std::string text =
      fmt::format("\n{:<28}{:>5}{:>9}{:>13}{:>8}{:>15}\n", "From ready values to a file", "side",
                  "pixels/s", "CPU a pixel", "serial", "bytes a pixel");
  for (const OutputTiming& output : report.outputs) {
    text += fmt::format(
        "{} {:<26}{:>5}{:>9}{:>10.1f} ns{:>7.1f}%{:>15.2f}\n", mark_of(output.warnings()),
        output.format, output.side, count_text(output.pixels() / output.seconds.median),
        1e9 * output.cpu_seconds.median / output.pixels(), 100 * output.serial_share,
        static_cast<double>(output.bytes) / output.pixels());
  }
  return text;
}

std::string commands_of(const Report& report) {
  std::string text = fmt::format("\n{:<28}{:>5}{:>9}{:>13}{:>8}\n", "Whole commands, to a PNG",
                                 "side", "pixels/s", "time", "spread");
  for (const CommandTiming& command : report.commands) {
    text += fmt::format("{} --backend {:<16}{:>5}{:>9}{:>11.3f} s{:>7.0f}%\n",
                        mark_of(command.warnings()), command.backend, command.side,
                        count_text(1.0 * command.side * command.side / command.seconds.median),
                        command.seconds.median, 100 * command.seconds.spread());
  }
  return text;
}

std::string doubts_of(const Report& report) {
  const std::vector<std::string> warnings = report.warnings();
  if (warnings.empty()) return "";
  return fmt::format("\nDO NOT QUOTE the figures marked !; run it again on a quiet machine\n  {}\n",
                     fmt::join(warnings, "\n  "));
}

std::string verdict_of(const Comparison& comparison) {
  if (!comparison.differences.empty())
    return fmt::format("\nDIFFERENT BITS\n  {}\n", fmt::join(comparison.differences, "\n  "));
  return fmt::format("\nEqual, bit for bit, in all {} comparisons\n  {}\n", comparison.pairs,
                     fmt::join(comparison.programs, " = "));
}

}  // namespace

std::string table_of(const Report& report) {
  std::string text = machine_of(report);
  for (const Group& ladder : report.ladders) {
    const Row& first = ladder.front();
    if (first.processor == "cpu")
      text += heading(fmt::format("{}, {}", first.workload, name_of(first.precision)));
    text += lines_of(ladder, report);
  }
  return text + step_costs_of(report) + size_sweep_of(report) +
         heading("flip map, f32, by threads") + lines_of(report.thread_sweep, report) +
         warps_of(report) + picture_of(report.picture) + outputs_of(report) + commands_of(report) +
         doubts_of(report) + verdict_of(report.equal_bits);
}

}  // namespace chaosmap::bench
