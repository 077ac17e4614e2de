#include "features/section/section.h"

#include <fmt/format.h>

#include <cstdio>
#include <memory>
#include <optional>
#include <system_error>

#include "command.h"
#include "console.h"
#include "progress_bar.h"
#include "signals.h"

namespace chaosmap::cli {
namespace {

class SectionCommand final : public Command {
 public:
  Help help() const override {
    return {
        "section", "Draw a Poincaré section or a bifurcation diagram",
        "It follows the start that the flags under Start or --set give, or with --orbits so many\n"
        "starts from the window under View, of which those that --energy forbids are skipped.\n"
        "With a parameter on one axis of the window, the figure is a bifurcation diagram. A good\n"
        "section needs a --t-max of hundreds of swings. --map, --size, --verify and --refine are\n"
        "ignored. With --csv -, the findings go to standard error.\n\n"
        "Examples:\n"
        "  chaosmap section --energy -20 --orbits 40 --t-max 300 -o section.png\n"
        "  chaosmap section --theta 0.6 --at phi=0 --t-max 10 --csv -\n"
        "  chaosmap section --system duffing --set F=0.3 --t-max 2e4 -o attractor.png\n"
        "  chaosmap section --system duffing --x F --x-range 0.1:0.5 --y x --y-range -1:1 \\\n"
        "    --orbits 400 --t-max 600 --transient 300 -o bifurcations.png"};
  }

  void declare(Flags& flags) override {
    flags.add_text("--at", options_.at, "period|NAME=VALUE",
                   "Where a coordinate rises through a value, or each period of the drive [the "
                   "period, or else 0 of the first angle or coordinate]");
    flags.add_text("--orbits", options_.orbits, "N",
                   fmt::format("Spread so many starts over the window, up to {}", max_orbits));
    flags.add_text("--show", options_.show, "NAME,NAME",
                   "What the figure plots [the window's quantities, unless --at fixes one]");
    flags.add_text("-o,--output", options_.figure, "FILE", "The figure: .png or .svg");
    flags.add_text("--csv", options_.csv, "FILE",
                   "Write the crossings to this file, as a table; - is standard output");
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
    Section section(recipe_, options_);
    const Processor processor = processor_for(
        section.is_small() ? preferring_cpu(processor_) : processor_,
        [&] { return section.cost(); }, quiet_);
    if (!quiet_) say_how_cuda_stands(processor);
    warn(section.plan().warnings);

    const bool table_on_output = options_.csv == "-";
    std::optional<ProgressBar> bar(std::in_place, progress, Section::work,
                                   quiet_ || table_on_output, section.chief_cost());
    const SectionReport report = section.run(processor, progress);
    bar.reset();

    flush_output();
    std::fputs(summary_of(section.plan(), report).c_str(), table_on_output ? stderr : stdout);
    flush_output();
    warn(report.warnings);
  }

  Recipe recipe_{double_pendulum_schema()};
  SectionOptions options_;
  ProcessorOptions processor_;
  bool quiet_ = false;
};

}  // namespace

std::unique_ptr<Command> section_command() { return std::make_unique<SectionCommand>(); }

}  // namespace chaosmap::cli
