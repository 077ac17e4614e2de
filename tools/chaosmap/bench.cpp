#include <fmt/format.h>

#include "bench/ladder.h"
#include "command.h"
#include "console.h"
#include "signals.h"

namespace chaosmap::cli {
namespace {

class BenchCommand final : public Command {
 public:
  Help help() const override {
    return {"bench", "Measure throughput against the textbook program"};
  }

  void declare(Flags& /*flags*/) override {}

  void run() override {
    const auto rungs = bench::climb_ladder(interruptible_progress());
    for (const auto& [name, result] : rungs) {
      fmt::print("{:<42}{:>8} steps/s {:>6.1f}x  spread {:>2.0f}%  lanes {:.1f}% full\n", name,
                 count_text(result.steps_per_second()),
                 result.pixels_per_second() / rungs[0].result.pixels_per_second(),
                 100 * result.seconds.spread(), 100 * result.lanes_full());
    }
  }
};

}  // namespace

std::unique_ptr<Command> bench_command() { return std::make_unique<BenchCommand>(); }

}  // namespace chaosmap::cli
