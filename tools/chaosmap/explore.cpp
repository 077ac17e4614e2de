#include <fmt/format.h>

#include "base/errors.h"
#include "command.h"
#include "compute/quickest.h"
#include "console.h"
#include "frontends/explorer/browser.h"
#include "frontends/explorer/server.h"
#include "signals.h"

namespace chaosmap::cli {
namespace {

class ExploreCommand final : public Command {
 public:
  Help help() const override {
    return {"explore", "Zoom into a map in the browser, click a pixel and watch it swing",
            "The settings are those of the first view. Only this machine can connect.\n\n"
            "Examples:\n"
            "  chaosmap explore\n"
            "  chaosmap explore --preset upside-down\n"
            "  chaosmap explore --recipe zoom.png --port 0 --no-open"};
  }

  void declare(Flags& flags) override {
    flags.add_text("--port", port_, "N",
                   fmt::format("Where to listen; 0 is any [{}, or any if that is taken]",
                               explorer::Server::usual_port));
    flags.add_switch("--no-open", stays_closed_, "Do not open the browser");
    flags.add_switch("-q,--quiet", quiet_, "Print only the address, warnings and errors");
    flags.add_recipe(recipe_);
    flags.add_processor(processor_);
  }

  void run() override {
    // The page sends every setting in each address, at times twice, and a request is under 32 KiB.
    if (const std::string palette = recipe_.text("palette"); palette.size() > 4000) {
      throw InvalidSetting("palette", palette,
                           "has too many colours for the explorer; explore with another, and "
                           "give this one to render");
    }
    const Progress& progress = interruptible_progress();
    const Processor processor = quickest_processor(processor_, {});
    explorer::Explorer explorer(recipe_, processor);
    explorer::Server server(explorer, port_,
                            [](const std::string& failure) { say("chaosmap: " + failure); });
    fmt::print("{}\n", server.address());
    flush_output();
    if (!quiet_) {
      say_how_cuda_stands(processor);
      say(fmt::format("computing on {}; Ctrl-C stops", processor.description()));
    }
    if (!stays_closed_ && !explorer::open_in_browser(server.address())) {
      say("chaosmap: warning: found no browser to start; open the address yourself");
    }
    server.serve(progress.cancelled);
    throw Interrupted("the explorer has stopped");
  }

 private:
  Recipe recipe_{double_pendulum_schema()};
  ProcessorOptions processor_;
  std::optional<std::string> port_;
  bool stays_closed_ = false, quiet_ = false;
};

}  // namespace

std::unique_ptr<Command> explore_command() { return std::make_unique<ExploreCommand>(); }

}  // namespace chaosmap::cli
