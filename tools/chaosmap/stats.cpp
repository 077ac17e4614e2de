#include <fmt/format.h>

#include <cstdio>

#include "base/errors.h"
#include "command.h"
#include "console.h"
#include "features/stats/statistics.h"
#include "progress_bar.h"
#include "signals.h"

namespace chaosmap::cli {
namespace {

class StatsCommand final : public Command {
 public:
  Help help() const override {
    return {"stats", "Sum up a stored map: its shares, survival curve, histogram or basin entropy",
            "A map of times has a survival curve, outcome and basin have a basin entropy, and any\n"
            "other map has a histogram. These hold their values where single pixels do not.\n\n"
            "Examples:\n"
            "  chaosmap stats poster.zarr -o survival.svg\n"
            "  chaosmap render --map outcome --data outcome.zarr\n"
            "  chaosmap stats outcome.zarr --box 8 --json\n"
            "  chaosmap stats map.npy --recipe map.png"};
  }

  void declare(Flags& flags) override {
    flags.add_input("values", values_, "DIR.zarr|FILE.npy", "What render's --data wrote");
    flags.add_input("--recipe", recipe_, "FILE",
                    "For a .npy file: the TOML file or PNG that made it");
    flags.add_text("--box", options_.box, "N",
                   fmt::format("The side of the boxes for the basin entropy, in samples [{}]",
                               stats::default_box));
    flags.add_switch("--json", json_, "Print JSON");
    flags.add_text("-o,--output", options_.figure, "FILE", "A plot: .png or .svg");
    flags.add_switch("-q,--quiet", quiet_, "Print only results, warnings and errors");
    flags.add_settings(look_, is_of_look);
  }

  void run() override {
    if (!values_) throw BadInput("stats needs values: name a .zarr store or a .npy file");
    Progress& progress = interruptible_progress();
    const BandSource source = open_source(*values_, recipe_, look_.schema());
    options_.look = look_of(look_);

    std::optional<ProgressBar> bar;
    if (!quiet_) bar.emplace(progress, source.plan.samples());
    const stats::Statistics statistics = stats::statistics_of(source, options_, progress);
    bar.reset();

    std::fputs((json_ ? json_of(statistics) : table_of(statistics)).c_str(), stdout);
    flush_output();
    if (options_.figure && !quiet_) say("wrote     " + *options_.figure);
    warn(statistics.warnings);
  }

 private:
  Recipe look_{double_pendulum_schema()};
  std::optional<std::string> values_, recipe_;
  stats::Options options_;
  bool json_ = false, quiet_ = false;
};

}  // namespace

std::unique_ptr<Command> stats_command() { return std::make_unique<StatsCommand>(); }

}  // namespace chaosmap::cli
