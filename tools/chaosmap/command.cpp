#include "command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "console.h"
#include "graphics/palette_files/palette_file.h"
#include "output/inputs.h"
#include "output/recipe_file.h"
#include "recipe/text.h"
#include "store/store.h"
#include "system/lagrangian/gallery.h"

namespace chaosmap::cli {
namespace {

bool is_literal(std::string_view word) {
  return std::ranges::none_of(word, [](char c) { return c >= 'A' && c <= 'Z'; });
}

Flag flag_with_value(std::string_view names, const std::string& placeholder, std::string help) {
  Flag flag{.names = split(names, ','), .placeholder = placeholder, .help = std::move(help)};
  for (const std::string& word : split(placeholder, '|')) {
    if (is_literal(word)) flag.choices.push_back(word);
    if (word.starts_with("FILE") || word.starts_with("DIR")) flag.takes_path = true;
  }
  return flag;
}

std::string describe(const Setting& setting, std::string_view otherwise) {
  std::string help(setting.help);
  if (!setting.unit.empty()) help += fmt::format(", in {}", setting.unit);
  if (!otherwise.empty()) {
    help += fmt::format(" [{}]", otherwise);
  } else if (setting.kind == Setting::Kind::boolean) {
    help += parse_boolean(setting.default_text) ? " [on]" : " [off]";
  } else if (!setting.default_text.empty()) {
    help += fmt::format(" [{}]", setting.default_text);
  }
  if (setting.name == "preset") {
    for (const Preset& preset : double_pendulum_schema()->system().presets) {
      help += fmt::format("\n{}: {}", preset.name, preset.description);
    }
  }
  return help;
}

Flag flag_for(const Setting& setting, std::string_view otherwise) {
  Flag flag{.names = {fmt::format("--{}", setting.name)},
            .help = describe(setting, otherwise),
            .group = std::string(setting.group),
            .shared = true};
  for (const std::string_view alias : setting.aliases) {
    flag.names.push_back(fmt::format("--{}", alias));
  }
  if (setting.kind == Setting::Kind::boolean) {
    flag.negation = fmt::format("--no-{}", setting.name);
    return flag;
  }
  flag.placeholder = placeholder(setting);
  flag.takes_path = setting.kind == Setting::Kind::palette;
  if (setting.allows_auto) flag.choices.emplace_back("auto");
  for (const Choice& choice : setting.choices) flag.choices.emplace_back(choice.name);
  return flag;
}

}  // namespace

void Flags::add(Flag flag, Setter setter) {
  if (!flag.shared) flag.group = group_;
  flags_.push_back(std::move(flag));
  setters_.push_back(std::move(setter));
}

void Flags::add_switch(const std::string& names, bool& target, const std::string& help) {
  const Flag flag{.names = split(names, ','), .help = help};
  add(flag, [&target, name = flag.names.back()](const std::string& text) {
    target = canonical_value({.name = name, .kind = Setting::Kind::boolean}, text) == "true";
  });
}

void Flags::add_switch(const std::string& name, std::optional<std::string>& target,
                       const std::string& help) {
  add({.names = {name}, .negation = fmt::format("--no{}", name.substr(1)), .help = help},
      [&target](const std::string& text) { target = text; });
}

void Flags::add_text(const std::string& names, std::optional<std::string>& target,
                     const std::string& placeholder, const std::string& help) {
  add(flag_with_value(names, placeholder, help),
      [&target](const std::string& text) { target = text; });
  if (!flags_.back().takes_path) return;
  const std::string& name = flags_.back().names.back();
  outputs_.push_back({name.substr(name.find_first_not_of('-')), &target});
}

void Flags::add_input(const std::string& names, std::optional<std::string>& target,
                      const std::string& placeholder, const std::string& help) {
  add(flag_with_value(names, placeholder, help),
      [&target](const std::string& text) { target = text; });
  inputs_.push_back(&target);
}

void Flags::add_texts(const std::string& names, std::vector<std::string>& target,
                      const std::string& placeholder, const std::string& help) {
  add(flag_with_value(names, placeholder, help),
      [&target](const std::string& text) { target.push_back(text); });
  flags_.back().repeats = true;
}

void Flags::add_setting_name(const std::string& names, std::optional<std::string>& target,
                             bool (*wanted)(const Setting&), const std::string& help) {
  add_text(names, target, "NAME", help);
  for (const Setting& setting : double_pendulum_schema()->settings()) {
    if (wanted(setting)) flags_.back().choices.emplace_back(setting.name);
  }
}

void Flags::add_processor(ProcessorOptions& target) {
  const std::vector<std::string> sets = built_instruction_sets();
  for (const auto& [name, member, placeholder, help] : processor_options) {
    Flag flag = flag_with_value(fmt::format("--{}", name),
                                fmt::format(fmt::runtime(placeholder), fmt::join(sets, "|")),
                                std::string(help));
    flag.group = "Processor";
    flag.shared = true;
    add(flag, [&option = target.*member](const std::string& text) { option = text; });
  }
}

void Flags::add_recipe(Recipe& target, std::string_view on_by_default) {
  on_by_default_ = on_by_default;
  add_input("--recipe", recipe_file_, "FILE",
            "Settings from a TOML file, or a chaosmap picture or store; flags override them");
  add_system();
  add_settings(target, [](const Setting& /*setting*/) { return true; });
}

void Flags::add_system() {
  add({.names = {"--system"},
       .placeholder = "NAME|FILE",
       .help = "One that chaosmap systems lists, or a TOML file with a [system] table; it replaces "
               "the double pendulum, and the flags under Pendulum and Start",
       .group = "System",
       .choices = lagrangian::gallery_names(),
       .takes_path = true,
       .shared = true},
      [this](const std::string& text) { system_ = text; });
  inputs_.push_back(&system_);
  add({.names = {"--set"},
       .placeholder = "NAME=VALUE",
       .help =
           "A system's parameter, coordinate, rate (NAME_dot) or momentum (p_NAME), as a number "
           "or a formula of parameters; repeat it for each. --x and --y take the same names",
       .group = "System",
       .repeats = true,
       .shared = true},
      [this](const std::string& text) {
        const std::size_t equals = text.find('=');
        if (equals == std::string::npos) {
          throw InvalidSetting("set", text, "expected NAME=VALUE with no spaces, as in --set k=40");
        }
        values_[std::string(trim(text.substr(0, equals)))] = text.substr(equals + 1);
      });
}

void Flags::add_settings(Recipe& target, bool (*wanted)(const Setting&),
                         std::string_view otherwise) {
  recipe_ = &target;
  for (const Setting& setting : double_pendulum_schema()->settings()) {
    const auto has_its_name = [name = fmt::format("--{}", setting.name)](const Flag& flag) {
      return flag.names.back() == name;
    };
    if (!wanted(setting) || std::ranges::any_of(flags_, has_its_name)) continue;
    add(flag_for(setting, setting.name == on_by_default_ ? "on" : otherwise),
        [this, &setting](const std::string& text) { settings_.emplace_back(setting.name, text); });
  }
}

void Flags::fill(const std::function<std::vector<std::string>(const Flag&)>& given) {
  for (std::size_t i = 0; i < flags_.size(); ++i) {
    for (const std::string& text : given(flags_[i])) setters_[i](text);
  }
  check_outputs();
  if (recipe_ == nullptr) return;
  if (!system_ && !recipe_file_ && store_ != nullptr && Store::is_store(store_->value_or("")))
    recipe_file_ = *store_;
  if (system_) *recipe_ = load_system(*system_, recipe_->schema());
  if (recipe_file_) {
    const Recipe loaded = load_recipe(*recipe_file_, recipe_->schema());
    warn(recipe_warnings(loaded, *recipe_file_));
    if (loaded_ != nullptr) *loaded_ = loaded;
    if (system_) {
      recipe_->override_with(loaded);
    } else {
      *recipe_ = loaded;
    }
  }
  if (recipes_ != nullptr) *recipes_ = read_recipes_(*recipe_);
  if (recipes_ != nullptr && !recipes_->empty()) *recipe_ = recipes_->front();
  const Recipe overrides = given_settings();
  recipe_->override_with(overrides);
  check_palette_is_spared();
  if (recipes_ == nullptr) return;
  for (Recipe& recipe : *recipes_) recipe.override_with(overrides);
}

const Schema* Flags::chosen_system() const {
  const bool has_table = recipe_ != nullptr && recipe_->schema()->table() != nullptr;
  return has_table ? recipe_->schema().get() : nullptr;
}

Recipe Flags::given_settings() const {
  Recipe given = recipe_->blank();
  const Schema* const system = chosen_system();
  for (const auto& [name, text] : settings_) {
    if (system != nullptr && (name == "preset" || system->lookup(name) == nullptr)) {
      const std::string own = replace_all(name, "-", "_");
      const bool has_it = system->lookup(std::string(set_prefix) + own) != nullptr;
      throw BadInput(fmt::format(
          "--{} is for the built-in pendulum; a system's values are given by --set {}=VALUE", name,
          has_it ? own : "NAME"));
    }
    given.set(name, name == "palette" ? with_palette_file_read(text) : text);
  }
  for (const auto& [name, text] : values_) given.set_value(name, text);
  if (!on_by_default_.empty() && !given.has(on_by_default_)) given.set(on_by_default_, "true");
  return given;
}

void Flags::check_outputs() const {
  for (const auto& [name, output] : outputs_) {
    const std::string path = output->value_or("-");
    if (path == "-") continue;  // It was not given, or is standard output.
    for (const std::optional<std::string>* input : inputs_) {
      if (*input) check_not_input({name, path, outputs_are_maps_}, **input);
    }
  }
}

/// Not even a map's PNG may take the place of a palette's, which it holds only shrunk.
void Flags::check_palette_is_spared() const {
  std::vector<Output> written;
  for (const auto& [name, output] : outputs_) {
    if (*output) written.push_back({name, output->value_or("")});
  }
  // With no output, render names its picture after the map.
  if (outputs_are_maps_ && written.empty())
    written.push_back({"output", recipe_->text("map") + ".png"});
  for (const auto& [setting, text] : settings_) {
    const auto file = setting == "palette" ? palette_path(text) : std::nullopt;
    if (!file) continue;
    for (const Output& output : written) check_not_input(output, *file);
  }
}

std::vector<Usage> describe_commands() {
  std::vector<Usage> usages;
  for (const auto& command : all_commands()) {
    Flags flags;
    command->declare(flags);
    usages.push_back({command->help(), flags.declared()});
    usages.back().flags.push_back(help_flag());
  }
  return usages;
}

}  // namespace chaosmap::cli
