#include <fmt/format.h>

#include <cstdio>

#include "command.h"
#include "console.h"
#include "features/fraction/study.h"
#include "progress_bar.h"
#include "signals.h"

namespace chaosmap::cli {
namespace {

class FractionCommand final : public Command {
 public:
  Help help() const override {
    return {
        "fraction", "Measure what share of the motions is chaotic, against their energy",
        "Starts are drawn evenly, in Liouville's measure, from all that have each energy. One\n"
        "counts as chaotic if its SALI falls below 1e-8 by t-max. A coordinate that is not an\n"
        "angle needs a range: from --range, or from --x-range or --y-range if it is that axis.\n"
        "The system must have no drive, friction or constraints. --map and the start's own\n"
        "coordinates and rates are ignored.\n\n"
        "Examples:\n"
        "  chaosmap fraction --energy -28:20:13 --t-max 100 -o fraction.png\n"
        "  chaosmap fraction --g 1 --energy -2,-1.5,-1 --t-max 300 --json\n"
        "  chaosmap fraction --system henon-heiles --energy 1/12,1/8,0.16 --t-max 1000 \\\n"
        "    --range x=-1:1 --range y=-0.5:1"};
  }

  void declare(Flags& flags) override {
    flags.add_text("--energy", options_.energy, "E1,E2,...|LO:HI:N",
                   "The energies, as trace counts them: a list, or N of them from LO to HI");
    flags.add_text("--count", options_.count, "N",
                   fmt::format("Random starts for each energy [{}]", fraction::default_count));
    flags.add_text("--seed", options_.seed, "N",
                   fmt::format("Which random starts [{}]", fraction::default_seed));
    flags.add_texts("--range", options_.ranges, "NAME=LO:HI",
                    "Where a coordinate that is not an angle may start; repeat it for each");
    flags.add_switch("--json", json_, "Print JSON");
    flags.add_text("-o,--output", options_.figure, "FILE", "A plot: .png or .svg");
    flags.add_switch("-q,--quiet", quiet_, "Print only results, warnings and errors");
    flags.add_recipe(recipe_);
    flags.add_processor(processor_);
  }

  void run() override {
    fraction::Study study(recipe_, options_);
    Progress& progress = interruptible_progress();
    const Processor processor = processor_for(processor_, [&] { return study.cost(); }, quiet_);
    if (!quiet_) {
      say(fmt::format("{} {}s at each energy, on {}", study.sampling().count,
                      study.plan().start_noun(), processor.description()));
      say_how_cuda_stands(processor);
    }
    warn(study.plan().warnings);

    std::optional<ProgressBar> bar(std::in_place, progress, study.sampling().starts(), quiet_,
                                   study.chief_cost());
    const fraction::Report report = study.run(*processor.backend, progress);
    bar.reset();

    std::fputs((json_ ? json_of(report) : table_of(report)).c_str(), stdout);
    flush_output();
    warn(report.warnings);
  }

 private:
  Recipe recipe_{double_pendulum_schema()};
  fraction::Options options_;
  ProcessorOptions processor_;
  bool json_ = false, quiet_ = false;
};

}  // namespace

std::unique_ptr<Command> fraction_command() { return std::make_unique<FractionCommand>(); }

}  // namespace chaosmap::cli
