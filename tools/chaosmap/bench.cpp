#include "features/bench/bench.h"

#include <cstdio>
#include <filesystem>
#include <stdexcept>

#include "command.h"
#include "console.h"
#include "graphics/chart/figure_file.h"
#include "graphics/look.h"
#include "signals.h"

namespace chaosmap::cli {
namespace {

class BenchCommand final : public Command {
 public:
  Help help() const override {
    return {"bench", "Measure the CPU and the GPU against the textbook program and each other",
            "Examples:\n"
            "  chaosmap bench --quick\n"
            "  chaosmap bench --json -o bench.svg > bench.json"};
  }

  void declare(Flags& flags) override {
    flags.add_switch("--quick", quick_,
                     "Take under 15 seconds, not a minute or more, for rougher figures");
    flags.add_switch("--json", json_, "Print JSON");
    flags.add_text("-o,--output", chart_, "FILE", "A chart: .png or .svg");
    flags.add_switch("-q,--quiet", quiet_, "Print only results and errors");
    flags.add_settings(
        look_, [](const Setting& row) { return row.name == "theme" || row.name == "title"; });
    flags.add_processor(processor_);
  }

  void run() override {
    Progress& progress = interruptible_progress();
    std::optional<chart::FigureFile> chart;
    if (chart_) chart.emplace(*chart_, look_of(look_));
    const Processor processor = choose_processor(processor_);
    if (!quiet_) say_how_cuda_stands(processor);
    const bench::Report report =
        bench::run(processor, {std::filesystem::canonical("/proc/self/exe"), processor_},
                   quick_ ? bench::Effort::quick() : bench::Effort::full(), progress,
                   [&](std::string_view part) {
                     if (!quiet_) say(std::string(part) + "...");
                   });

    std::fputs((json_ ? json_of(report) : table_of(report)).c_str(), stdout);
    if (chart) {
      chart->write(figure_of(report));
      chart->commit();
    }
    if (!report.equal_bits.differences.empty())
      throw std::runtime_error(report.equal_bits.differences.front());
  }

 private:
  Recipe look_{double_pendulum_schema()};
  ProcessorOptions processor_;
  std::optional<std::string> chart_;
  bool quick_ = false, json_ = false, quiet_ = false;
};

}  // namespace

std::unique_ptr<Command> bench_command() { return std::make_unique<BenchCommand>(); }

}  // namespace chaosmap::cli
