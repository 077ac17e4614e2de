#include "compute/devices.h"

#include <fmt/format.h>

#include "command.h"

namespace chaosmap::cli {
namespace {

class DevicesCommand final : public Command {
 public:
  Help help() const override {
    return {"devices", "List the CPU's instruction sets and the GPUs, or why there is none",
            "Examples:\n"
            "  chaosmap devices\n"
            "  chaosmap devices --json"};
  }

  void declare(Flags& flags) override { flags.add_switch("--json", json_, "Print JSON"); }

  void run() override { fmt::print("{}", (json_ ? devices_json : devices_text)(survey_gpus())); }

 private:
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> devices_command() { return std::make_unique<DevicesCommand>(); }

}  // namespace chaosmap::cli
