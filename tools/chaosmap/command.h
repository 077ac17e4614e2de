#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "engine/processor.h"
#include "recipe/recipe.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace chaosmap::cli {

/// Where a command declares its flags; it finds their values in place when it runs. This stands
/// between the commands and CLI11, which is slow to compile.
class Flags {
 public:
  explicit Flags(CLI::App& app) : app_(app) {}

  /// The heading in the help for the flags that follow.
  void begin_group(const std::string& heading);
  void add_switch(const std::string& names, bool& target, const std::string& help);
  /// A name without dashes is that of a bare argument.
  void add_text(const std::string& names, std::optional<std::string>& target,
                const std::string& placeholder, const std::string& help);
  /// --backend, --threads and --isa.
  void add_processor(ProcessorOptions& target);
  /// --recipe, and a flag for every setting.
  void add_recipe(Recipe& target);
  /// Flags for only the settings that pass the test, and no --recipe.
  void add_settings(Recipe& target, bool (*wanted)(const Setting&));

  /// Once the command line is parsed: fills the recipe, and refuses what no flag took.
  void finish() const;

 private:
  CLI::App& app_;
  Recipe* recipe_ = nullptr;
  bool loads_recipe_ = false;
};

class Command {
 public:
  struct Help {
    std::string name, summary, examples;
  };

  virtual ~Command() = default;

  virtual Help help() const = 0;
  virtual void declare(Flags& flags) = 0;
  virtual void run() = 0;
};

std::unique_ptr<Command> render_command();
std::unique_ptr<Command> explore_command();
std::unique_ptr<Command> recolor_command();
std::unique_ptr<Command> trace_command();
std::unique_ptr<Command> animate_command();
std::unique_ptr<Command> uncertainty_command();
std::unique_ptr<Command> bench_command();
std::unique_ptr<Command> devices_command();

/// The command that the arguments name, with its flags filled in; none if they asked for help or
/// the version, which has then been printed. Throws BadInput.
Command* parse_command_line(std::span<const std::unique_ptr<Command>> commands, int argc,
                            const char* const* argv);

}  // namespace chaosmap::cli
