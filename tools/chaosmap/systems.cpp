#include <fmt/format.h>

#include "command.h"
#include "system/lagrangian/gallery.h"

namespace chaosmap::cli {
namespace {

class SystemsCommand final : public Command {
 public:
  Help help() const override {
    return {"systems", "List the gallery of systems, or print one as a file to start from",
            "Each is a Lagrangian in a few lines of TOML. --system takes its name, or a file like "
            "it.\n\n"
            "Examples:\n"
            "  chaosmap systems\n"
            "  chaosmap systems spring > mine.toml\n"
            "  chaosmap render --system mine.toml --set k=45 --annotate -o mine.png"};
  }

  void declare(Flags& flags) override {
    flags.add_text("system", name_, "NAME", "Which to print [a list of all]");
    flags.suggest(lagrangian::gallery_names());
  }

  void run() override {
    if (name_) {
      fmt::print("{}", lagrangian::gallery_text(*name_));
      return;
    }
    for (const auto& [name, description] : lagrangian::gallery_entries()) {
      fmt::print("{:<14}{}\n", name, description);
    }
  }

 private:
  std::optional<std::string> name_;
};

}  // namespace

std::unique_ptr<Command> systems_command() { return std::make_unique<SystemsCommand>(); }

}  // namespace chaosmap::cli
