#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <deque>
#include <vector>

#include "command.h"
#include "engine/recipe_file.h"
#include "recipe/suggest.h"
#include "support/errors.h"

namespace chaosmap::cli {
namespace {

std::string flag_of(std::string_view name) { return fmt::format("--{}", name); }

std::string describe(const Setting& setting) {
  std::string help(setting.help);
  if (!setting.unit.empty()) help += fmt::format(", in {}", setting.unit);
  if (!setting.default_text.empty()) help += fmt::format(" [{}]", setting.default_text);
  if (setting.name == "preset") {
    for (const Preset& preset : all_presets()) {
      help += fmt::format("\n{}: {}", preset.name, preset.description);
    }
  }
  return help;
}

void add_setting(CLI::App& app, const Setting& setting) {
  std::string names = flag_of(setting.name);
  for (const std::string_view alias : setting.aliases) names += "," + flag_of(alias);
  CLI::Option* option = nullptr;
  if (setting.kind == Setting::Kind::boolean) {
    option = app.add_flag(fmt::format("{},!--no-{}", names, setting.name));
  } else {
    option = app.add_option(names)->type_name(placeholder(setting));
  }
  option->description(describe(setting))->group(std::string(setting.group))->take_last();
}

std::string advice(std::string_view word, const std::vector<std::string>& candidates,
                   std::string_view otherwise) {
  const auto guess = closest(word, candidates);
  return guess ? fmt::format("did you mean {}?", *guess) : std::string(otherwise);
}

[[noreturn]] void refuse_argument(const CLI::App& command, const std::string& argument) {
  std::vector<std::string> flags;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) flags.push_back(flag_of(name));
  }
  const std::string word = argument.substr(0, argument.find('='));
  throw BadInput(fmt::format(
      "{} {}; {}", word.starts_with('-') ? "unknown flag" : "unexpected argument", quote(word),
      advice(word, flags, fmt::format("see chaosmap {} --help", command.get_name()))));
}

[[noreturn]] void refuse_command(const std::string& word,
                                 std::span<const std::unique_ptr<Command>> commands) {
  std::vector<std::string> names;
  for (const auto& command : commands) names.push_back(command->help().name);
  const std::string choices = fmt::format("start with one of {}", fmt::join(names, ", "));
  throw BadInput(fmt::format("unknown command {}; {}", quote(word), advice(word, names, choices)));
}

}  // namespace

void Flags::begin_group(const std::string& heading) { app_.option_defaults()->group(heading); }

void Flags::add_switch(const std::string& names, bool& target, const std::string& help) {
  app_.add_flag(names, target, help);
}

void Flags::add_text(const std::string& names, std::optional<std::string>& target,
                     const std::string& placeholder, const std::string& help) {
  app_.add_option_function<std::string>(
          names, [&target](const std::string& text) { target = text; }, help)
      ->type_name(placeholder)
      ->take_last();
}

void Flags::add_processor(ProcessorOptions& target) {
  const auto add = [&](const char* name, std::string& text, const char* placeholder,
                       const char* help) {
    app_.add_option(name, text, help)->type_name(placeholder)->group("Processor")->take_last();
  };
  add("--backend", target.backend, "auto|cpu|cuda", "Where to compute; auto prefers a GPU [auto]");
  add("--devices", target.devices, "auto|all|N,N...",
      "Which GPUs; render shares its tiles among several [auto: the first]");
  add("--threads", target.threads, "auto|N", "CPU threads [auto]");
  add("--isa", target.isa, "auto|NAME", "An instruction set that `devices` lists [auto]");
}

void Flags::add_recipe(Recipe& target) {
  app_.add_option("--recipe")
      ->description("Settings from a TOML file, or a chaosmap PNG or store; flags override them")
      ->type_name("FILE");
  add_settings(target, [](const Setting& /*setting*/) { return true; });
  loads_recipe_ = true;
}

void Flags::add_settings(Recipe& target, bool (*wanted)(const Setting&)) {
  recipe_ = &target;
  for (const Setting& setting : all_settings()) {
    if (wanted(setting)) add_setting(app_, setting);
  }
}

void Flags::finish() const {
  if (recipe_ != nullptr) {
    Recipe overrides;
    for (const Setting& setting : all_settings()) {
      const CLI::Option* const flag = app_.get_option_no_throw(flag_of(setting.name));
      if (flag != nullptr && !flag->empty()) overrides.set(setting.name, flag->results().back());
    }
    if (loads_recipe_ && app_.count("--recipe") > 0) {
      *recipe_ = load_recipe(app_.get_option("--recipe")->results().back());
    }
    recipe_->override_with(overrides);
  }
  if (const auto extras = app_.remaining(); !extras.empty()) refuse_argument(app_, extras.front());
}

Command* parse_command_line(std::span<const std::unique_ptr<Command>> commands, int argc,
                            const char* const* argv) {
  CLI::App app("A GPU-parallel chaos explorer for the double pendulum", "chaosmap");
  app.set_version_flag("--version", "chaosmap " CHAOSMAP_VERSION);
  app.get_formatter()->column_width(34);
  app.allow_extras()->require_subcommand(0, 1);
  std::deque<Flags> flags;
  for (const auto& command : commands) {
    const auto [name, summary, examples] = command->help();
    command->declare(flags.emplace_back(*app.add_subcommand(name, summary)->footer(examples)));
  }

  // CLI11 would take the next argument for the missing value.
  for (const std::string_view argument : std::span(argv, argc)) {
    if (argument.starts_with("--") && argument.find('=') == argument.size() - 1) {
      throw BadInput(
          fmt::format("{} has an empty value; give one, or leave the flag out", quote(argument)));
    }
  }

  try {
    app.parse(argc, argv);
    if (argc == 1) throw CLI::CallForHelp();
  } catch (const CLI::Success& request) {
    app.exit(request);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    throw BadInput(error.what());
  }

  if (app.remaining_size() == 0) {
    for (std::size_t i = 0; i < commands.size(); ++i) {
      if (!app.got_subcommand(commands[i]->help().name)) continue;
      flags[i].finish();
      return commands[i].get();
    }
  }
  refuse_command(app.remaining().empty() ? argv[1] : app.remaining().front(), commands);
}

}  // namespace chaosmap::cli
