#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "compute/processor.h"
#include "interface.h"
#include "recipe/recipe.h"
#include "system/double_pendulum/schema.h"

namespace chaosmap::cli {

/// Where a command declares its flags; it finds their values in place when it runs.
class Flags {
 public:
  Flags() = default;
  Flags(const Flags&) = delete;
  Flags& operator=(const Flags&) = delete;

  /// The heading in the help for the switches and texts that follow.
  void begin_group(const std::string& heading) { group_ = heading; }
  void add_switch(const std::string& names, bool& target, const std::string& help);
  /// For a switch whose default varies. Its --no-NAME turns it off.
  void add_switch(const std::string& name, std::optional<std::string>& target,
                  const std::string& help);
  /// A name without dashes is that of a bare argument. The placeholder lists what may be typed, as
  /// in `auto|N` or `FILE.npy|DIR.zarr`: shells complete its lower-case words, and FILE and DIR.
  /// A FILE or DIR is an output, which is refused if it would harm an input.
  void add_text(const std::string& names, std::optional<std::string>& target,
                const std::string& placeholder, const std::string& help);
  /// The same for a FILE or DIR that the command only reads.
  void add_input(const std::string& names, std::optional<std::string>& target,
                 const std::string& placeholder, const std::string& help);
  /// For a flag that may be repeated.
  void add_texts(const std::string& names, std::vector<std::string>& target,
                 const std::string& placeholder, const std::string& help);
  /// The outputs are a map's, which carry its recipe, so one may replace an input of its own kind.
  void outputs_are_maps() { outputs_are_maps_ = true; }
  /// Words for shells to complete after the flag that was added last.
  void suggest(std::vector<std::string> words) { flags_.back().choices = std::move(words); }
  /// For a flag that takes the name of a setting: shells complete those that pass the test.
  void add_setting_name(const std::string& names, std::optional<std::string>& target,
                        bool (*wanted)(const Setting&), const std::string& help);
  /// --backend, --devices, --threads and --isa.
  void add_processor(ProcessorOptions& target);
  /// --recipe, --system, --set, and a flag for every setting. The switch that is `on_by_default`
  /// can be turned off only by its flag, and not by the recipe. A flag that the command has already
  /// declared takes the place of the setting's.
  void add_recipe(Recipe& target, std::string_view on_by_default = "");
  /// Without --recipe or --system, the store that this text names, if it is one, gives the recipe.
  void take_recipe_of(const std::optional<std::string>& store) { store_ = &store; }
  /// Keeps the recipe of --recipe as it is before any flag overrides it.
  void keep_loaded_recipe(std::optional<Recipe>& target) { loaded_ = &target; }
  /// For a command of several recipes. `read` makes them, given what --system and --recipe say, and
  /// the other flags then override each. The first also takes the place of the one recipe.
  using ReadRecipes = std::function<std::vector<Recipe>(const Recipe& base)>;
  void take_recipes(ReadRecipes read, std::vector<Recipe>& target) {
    read_recipes_ = std::move(read);
    recipes_ = &target;
  }
  /// Flags for only the settings that pass the test, and no --recipe. The help shows `otherwise`,
  /// if there is one, for their defaults.
  void add_settings(Recipe& target, bool (*wanted)(const Setting&),
                    std::string_view otherwise = "");

  const std::vector<Flag>& declared() const { return flags_; }

  /// Puts in place the texts that were given for each flag. Throws BadInput.
  void fill(const std::function<std::vector<std::string>(const Flag&)>& given);

  /// Null unless the flags that were filled in chose a [system] table.
  const Schema* chosen_system() const;

 private:
  using Setter = std::function<void(const std::string&)>;

  struct OutputFlag {
    std::string name;  ///< Without its dashes.
    const std::optional<std::string>* text;
  };

  void add(Flag flag, Setter setter);
  void add_system();
  void check_outputs() const;
  void check_palette_is_spared() const;
  Recipe given_settings() const;

  std::vector<Flag> flags_;
  std::vector<Setter> setters_;  ///< One for each flag.
  std::vector<const std::optional<std::string>*> inputs_;
  std::vector<OutputFlag> outputs_;
  bool outputs_are_maps_ = false;
  std::string group_;
  std::string on_by_default_;
  Recipe* recipe_ = nullptr;
  std::optional<Recipe>* loaded_ = nullptr;
  ReadRecipes read_recipes_;
  std::vector<Recipe>* recipes_ = nullptr;
  const std::optional<std::string>* store_ = nullptr;
  std::optional<std::string> recipe_file_, system_;
  /// What these mean is known only once the system is.
  std::vector<std::pair<std::string_view, std::string>> settings_;
  std::map<std::string, std::string> values_;
};

class Command {
 public:
  using Help = CommandHelp;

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
std::unique_ptr<Command> section_command();
std::unique_ptr<Command> fraction_command();
std::unique_ptr<Command> stats_command();
std::unique_ptr<Command> evaluate_command();
std::unique_ptr<Command> systems_command();
std::unique_ptr<Command> bench_command();
std::unique_ptr<Command> devices_command();
std::unique_ptr<Command> completion_command();
std::unique_ptr<Command> manual_command();

/// In the order in which the help lists them.
std::vector<std::unique_ptr<Command>> all_commands();

/// What each of those declares.
std::vector<Usage> describe_commands();

/// The command that the arguments name, with its flags filled in; none if they asked for help or
/// the version, which has then been printed. Throws BadInput.
Command* parse_command_line(std::span<const std::unique_ptr<Command>> commands, int argc,
                            const char* const* argv);

}  // namespace chaosmap::cli
