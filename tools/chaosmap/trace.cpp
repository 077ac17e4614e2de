#include "features/trace/trace.h"

#include <cstdio>
#include <stdexcept>
#include <system_error>

#include "base/errors.h"
#include "command.h"
#include "console.h"
#include "progress_bar.h"
#include "signals.h"

namespace chaosmap::cli {
namespace {

class TraceCommand final : public Command {
 public:
  Help help() const override {
    return {
        "trace", "Follow one pendulum: its motion, first flip, divergence and Lyapunov spectrum",
        "It starts as the flags under Start or --set say, or with --pixel as that pixel of a map\n"
        "does. Only then do the flags under View count, and --map and --refine.\n\n"
        "Unless you give --no-verify, finer runs check the trace. It then says until when its\n"
        "motion is within --tolerance, and prints each finding to its true digits or marks it\n"
        "as unconfirmed. With --csv -, the findings go to standard error.\n\n"
        "Examples:\n"
        "  chaosmap trace --theta 120deg --phi 0 -o swing.svg\n"
        "  chaosmap trace --theta 2 --t-max 10 --every 0.1 --csv -\n"
        "  chaosmap trace --theta 1.5886 --json\n"
        "  chaosmap trace --system spring --set theta=80deg --set k=30 --t-max 10 --json\n"
        "  chaosmap trace --recipe flip.png --pixel 200,300 -o pixel.png"};
  }

  void declare(Flags& flags) override {
    flags.add_text("-o,--output", options_.figure, "FILE", "The figure: .png or .svg");
    flags.add_text("--csv", options_.csv, "FILE",
                   "Write the motion to this file, as a table; - is standard output");
    flags.add_text("--every", options_.every, "NUMBER",
                   "Seconds between the table's rows [each step]");
    flags.add_text(
        "--pixel", options_.pixel, "X,Y",
        "Start from this pixel of the map, counted from 0,0 at its top left, inside any margins");
    flags.add_switch("--json", json_, "Print the findings as JSON");
    flags.add_switch("-q,--quiet", quiet_, "Print only results, warnings and errors");
    flags.add_recipe(recipe_, "verify");
    flags.add_processor(processor_);
  }

  void run() override {
    try {
      follow();
    } catch (const std::system_error& error) {
      if (error.code() != std::errc::broken_pipe) throw;  // A reader may have seen enough.
    }
  }

 private:
  void follow() {
    const bool table_on_output = options_.csv == "-";
    if (json_ && table_on_output) {
      throw InvalidSetting("csv", "-",
                           "--json needs standard output too; name a file for the table");
    }
    Progress& progress = interruptible_progress();
    Trace trace(recipe_, options_);
    const Processor processor = choose_processor(preferring_cpu(processor_));
    if (!quiet_) say_how_cuda_stands(processor);
    warn(trace.plan().warnings);

    trace.refine(*processor.backend, progress);
    std::optional<ProgressBar> bar(std::in_place, progress, trace.work(), quiet_ || table_on_output,
                                   trace.chief_cost());
    const TraceReport report = trace.run(*processor.backend, progress);
    bar.reset();

    flush_output();
    const std::string findings =
        json_ ? json_of(trace.plan(), report) : summary_of(trace.plan(), report);
    std::fputs(findings.c_str(), table_on_output ? stderr : stdout);
    flush_output();
    warn(report.warnings);
    if (report.failure) throw std::runtime_error(*report.failure);
  }

  Recipe recipe_{double_pendulum_schema()};
  TraceOptions options_;
  ProcessorOptions processor_;
  bool json_ = false, quiet_ = false;
};

}  // namespace

std::unique_ptr<Command> trace_command() { return std::make_unique<TraceCommand>(); }

}  // namespace chaosmap::cli
