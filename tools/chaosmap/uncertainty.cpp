#include <fmt/format.h>

#include <cstdio>

#include "command.h"
#include "compute/speed.h"
#include "console.h"
#include "features/uncertainty/study.h"
#include "progress_bar.h"
#include "signals.h"

namespace chaosmap::cli {
namespace {

void announce(const uncertainty::Study& study, const Processor& processor) {
  const uncertainty::Sampling& sampling = study.sampling();
  say(fmt::format("{} pairs of {}s at each of {} displacements, on {}", sampling.count,
                  study.plan().start_noun(), sampling.epsilons.size(), processor.description()));
  say_how_cuda_stands(processor);
}

class UncertaintyCommand final : public Command {
 public:
  Help help() const override {
    return {
        "uncertainty", "Measure how fractal a map's boundaries are: its uncertainty exponent",
        "A start's label is its outcome (the first event, or which link flips first and which\n"
        "way, or none by t-max), or with --map basin its attractor. The share of starts whose\n"
        "label a displacement epsilon changes falls as a power of epsilon, and the boundary\n"
        "between labels has dimension 2 minus that power. Starts are drawn from the window\n"
        "under View, and forbidden ones are left out. --epsilon, --verify, --refine and a map's\n"
        "colours are ignored.\n\n"
        "Examples:\n"
        "  chaosmap uncertainty -o uncertainty.png\n"
        "  chaosmap uncertainty --t-max 3 --count 1e6 --json\n"
        "  chaosmap uncertainty --system magnetic --map basin --t-max 200 --count 1000\n"
        "  chaosmap uncertainty --recipe zoom.png --epsilon-range 1e-12:1e-3"};
  }

  void declare(Flags& flags) override {
    flags.add_text("--epsilon-range", options_.epsilon_range, "LO:HI",
                   fmt::format("The displacements, as shares of the window's sides [{}]",
                               uncertainty::default_epsilon_range));
    flags.add_text(
        "--count", options_.count, "N",
        fmt::format("Random starts for each displacement [{}]", uncertainty::default_count));
    flags.add_text("--seed", options_.seed, "N",
                   fmt::format("Which random starts [{}]", uncertainty::default_seed));
    flags.add_switch("--json", json_, "Print JSON");
    flags.add_text("-o,--output", options_.figure, "FILE", "A plot: .png or .svg");
    flags.add_switch("-q,--quiet", quiet_, "Print only results, warnings and errors");
    flags.add_recipe(recipe_);
    flags.add_processor(processor_);
  }

  void run() override {
    Progress& progress = interruptible_progress();
    uncertainty::Study study(recipe_, options_);
    const Processor processor = processor_for(processor_, [&] { return study.cost(); }, quiet_);
    if (!quiet_) announce(study, processor);
    warn(study.plan().warnings);

    std::optional<ProgressBar> bar(std::in_place, progress, study.sampling().places(), quiet_,
                                   study.chief_cost());
    const uncertainty::Report report = study.run(*processor.backend, progress);
    bar.reset();

    std::fputs((json_ ? json_of(report) : table_of(report)).c_str(), stdout);
    flush_output();
    warn(report.warnings);
  }

 private:
  Recipe recipe_{double_pendulum_schema()};
  uncertainty::Options options_;
  ProcessorOptions processor_;
  bool json_ = false, quiet_ = false;
};

}  // namespace

std::unique_ptr<Command> uncertainty_command() { return std::make_unique<UncertaintyCommand>(); }

}  // namespace chaosmap::cli
