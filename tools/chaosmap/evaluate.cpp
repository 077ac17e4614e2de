#include "features/render/evaluate.h"

#include <fmt/format.h>

#include <system_error>

#include "base/errors.h"
#include "command.h"
#include "console.h"
#include "features/table/job.h"
#include "plan/precision.h"
#include "progress_bar.h"
#include "signals.h"

namespace chaosmap::cli {
namespace {

void announce(const table::Job& job, const Processor& processor) {
  const Plan& plan = job.plan();
  say(job.summary());
  say(fmt::format("{} to {:g} s, by {}, on {}", traits_of(plan.experiment.map).name,
                  plan.experiment.t_max, method_of(plan.experiment), processor.description()));
  say_how_cuda_stands(processor);
  for (int label = 0; const std::string& name : label_names(plan)) {
    ++label;
    if (!name.empty()) say(fmt::format("value {}: {}", label, name));
  }
}

class EvaluateCommand final : public Command {
 public:
  Help help() const override {
    return {
        "evaluate", "Compute a map's value for each start in a table",
        "The table is CSV, as a spreadsheet saves it. Its header names any quantities that could\n"
        "be axes, each with a unit in brackets if it is not in SI. Other columns are copied, and\n"
        "a row with an empty cell for a quantity is a gap. The result has the table's columns,\n"
        "then value and status. The flags under View and Picture are ignored.\n\n"
        "Examples:\n"
        "  printf 'run,alpha (rpm),g\\nEarth,90,9.81\\nMoon,90,1.62\\n' > starts.csv\n"
        "  chaosmap evaluate --starts starts.csv --t-max 10 --verify\n"
        "  chaosmap evaluate --starts starts.csv --map state --t-max 2 --csv ends.csv"};
  }

  void declare(Flags& flags) override {
    flags.add_input("--starts", starts_, "FILE.csv", "The table of starts; - is standard input");
    flags.add_text("--csv", csv_, "FILE",
                   "Write the results to this file; - is standard output [-]");
    flags.add_switch("-q,--quiet", quiet_, "Print only results, warnings and errors");
    flags.add_recipe(recipe_);
    flags.add_processor(processor_);
  }

  void run() override {
    if (!starts_) throw BadInput("evaluate needs a table; give --starts FILE.csv");
    // Until the work begins Ctrl-C simply ends the program, which may be waiting for its input.
    table::Job job(recipe_, recipe_.blank(), *starts_, csv_.value_or("-"));
    Progress& progress = interruptible_progress();
    const EnsemblePlan& plan = job.plan();
    const Processor processor = processor_for(processor_, [&] { return most_cost(plan); }, quiet_);
    if (!quiet_) announce(job, processor);
    warn(plan.warnings);

    std::optional<ProgressBar> bar(std::in_place, progress,
                                   plan.ensemble.size * plan.sample_weight(), quiet_,
                                   chief_cost(plan, "the table"));
    const Evaluated evaluated = evaluate(plan, processor.backends(), progress);
    bar.reset();

    try {
      job.write(evaluated.results, progress);
      flush_output();
    } catch (const std::system_error& error) {
      if (error.code() != std::errc::broken_pipe) throw;  // A reader may have seen enough.
    }
    warn(evaluated.warnings);
  }

 private:
  Recipe recipe_{double_pendulum_schema()};
  std::optional<std::string> starts_, csv_;
  ProcessorOptions processor_;
  bool quiet_ = false;
};

}  // namespace

std::unique_ptr<Command> evaluate_command() { return std::make_unique<EvaluateCommand>(); }

}  // namespace chaosmap::cli
