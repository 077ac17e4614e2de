#include "trace/trace.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdio>
#include <stdexcept>
#include <system_error>

#include "command.h"
#include "console.h"
#include "engine/precision.h"
#include "engine/quantities.h"
#include "engine/resolve.h"
#include "progress_bar.h"
#include "signals.h"

namespace chaosmap::cli {
namespace {

/// With as many digits as tell it from every other number of its precision.
std::string exact(double value, Precision precision) {
  return precision == Precision::f32 ? fmt::to_string(static_cast<float>(value))
                                     : fmt::to_string(value);
}

std::string time_text(const Outcome& outcome, const Experiment& experiment) {
  switch (outcome.status) {
    case Status::value: return exact(outcome.value, experiment.precision) + " s";
    case Status::not_yet: return fmt::format("inf (not by {:g} s)", experiment.t_max);
    case Status::never: return "inf (never: too little energy)";
    default: return "nan (the integration failed)";
  }
}

/// Where the pixel is on one axis, with all the digits that were used.
std::string coordinate_text(const TracePlan& plan, std::string_view axis) {
  const std::string name = plan.recipe.text(axis);
  const Wide value = plan.setup[quantity_named(name).quantity];
  return name + " = " +
         (plan.experiment.precision == Precision::f64x2 ? format_wide(value)
                                                        : fmt::to_string(value.hi));
}

std::string summary_of(const TracePlan& plan, const TraceReport& report) {
  const Experiment& experiment = plan.experiment;
  const Start& start = plan.start;
  std::string text = fmt::format(
      "start              theta = {}, phi = {:.15g}, alpha = {}, beta = {:.15g}\n"
      "integration        {}, to {:g} s\n"
      "first flip         {}\n"
      "divergence time    {}\n"
      "Lyapunov spectrum  {:.6f} 1/s\n"
      "energy error       {}\n",
      start.theta, start.theta2 - start.theta, start.w1, start.w2 - start.w1, method_of(experiment),
      experiment.t_max, time_text(report.flip, experiment),
      time_text(report.divergence, experiment), fmt::join(report.spectrum, " "),
      !conserves_energy(experiment) ? "not defined: the energy is not conserved"
                                    : fmt::format("{:.2g} at worst", report.errors.energy));
  if (plan.sample && report.pixel) {
    text += fmt::format("pixel              {}, {}\n", coordinate_text(plan, "x"),
                        coordinate_text(plan, "y"));
    text += fmt::format("map value          {} ({} map, values[{}, {}])\n",
                        exact(report.pixel->value, experiment.precision), plan.recipe.text("map"),
                        plan.sample->row, plan.sample->column);
  }
  return text;
}

class TraceCommand final : public Command {
 public:
  Help help() const override {
    return {"trace",
            "Follow one pendulum: its motion, first flip, divergence and Lyapunov spectrum",
            "It starts as the flags under Start say, or with --pixel as that pixel of a map does.\n"
            "Only then do the flags under View count, and --map, --verify and --refine.\n\n"
            "Examples:\n"
            "  chaosmap trace --theta 120deg --phi 0 -o swing.svg\n"
            "  chaosmap trace --theta 2 --t-max 10 --every 0.1 --csv -\n"
            "  chaosmap trace --recipe flip.png --pixel 200,300 -o pixel.png"};
  }

  void declare(Flags& flags) override {
    flags.add_text("-o,--output", options_.figure, "FILE", "The figure: .png or .svg");
    flags.add_text("--csv", options_.csv, "FILE", "The motion, as a table; - is standard output");
    flags.add_text("--every", options_.every, "NUMBER",
                   "Seconds between the table's rows [each step]");
    flags.add_text(
        "--pixel", options_.pixel, "X,Y",
        "Start from this pixel of the map, counted from 0,0 at its top left, inside any margins");
    flags.add_switch("-q,--quiet", quiet_, "Print only results, warnings and errors");
    flags.add_recipe(recipe_);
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
    Progress& progress = interruptible_progress();
    Trace trace(recipe_, options_);
    const Processor processor = choose_processor(for_a_few(processor_));
    warn(trace.plan().warnings);

    trace.refine(*processor.backend, progress);
    const bool table_on_output = options_.csv == "-";
    std::optional<ProgressBar> bar;
    if (!quiet_ && !table_on_output) bar.emplace(progress, trace.steps());
    const TraceReport report = trace.run(*processor.backend, progress);
    bar.reset();

    flush_output();
    if (!table_on_output || !quiet_) {
      std::fputs(summary_of(trace.plan(), report).c_str(), table_on_output ? stderr : stdout);
    }
    flush_output();
    warn(report.warnings);
    if (report.failure) throw std::runtime_error(*report.failure);
  }

  Recipe recipe_;
  TraceOptions options_;
  ProcessorOptions processor_;
  bool quiet_ = false;
};

}  // namespace

std::unique_ptr<Command> trace_command() { return std::make_unique<TraceCommand>(); }

}  // namespace chaosmap::cli
