// The one file that includes CLI11, which is slow to compile.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <string_view>
#include <utility>
#include <vector>

#include "base/errors.h"
#include "command.h"
#include "help.h"
#include "recipe/text.h"

namespace chaosmap::cli {
namespace {

std::string names_of(const Flag& flag) { return fmt::to_string(fmt::join(flag.names, ",")); }

void add_flag(CLI::App& app, const Flag& flag) {
  const std::string names = names_of(flag) + (flag.negation.empty() ? "" : ",!" + flag.negation);
  CLI::Option* const option =
      flag.is_switch() ? app.add_flag(names) : app.add_option(names)->type_name(flag.placeholder);
  option->multi_option_policy(flag.repeats ? CLI::MultiOptionPolicy::TakeAll
                                           : CLI::MultiOptionPolicy::TakeLast);
  if (flag.is_bare() && flag.repeats) option->expected(1, -1)->allow_extra_args();
}

std::string advice(std::string_view word, const std::vector<std::string>& candidates,
                   std::string_view otherwise) {
  const auto guess = closest(word, candidates);
  return guess ? fmt::format("did you mean {}?", *guess) : std::string(otherwise);
}

[[noreturn]] void refuse_argument(const CLI::App& command, const std::string& argument,
                                  const Schema* system) {
  std::vector<std::string> flags;
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
  }
  const std::string word = argument.substr(0, argument.find('='));
  if (system != nullptr) {
    const std::string name = word.substr(std::min(word.find_first_not_of('-'), word.size()));
    if (system->lookup(std::string(set_prefix) + name) != nullptr) {
      throw BadInput(
          fmt::format("unexpected {}; each of a system's values needs its own --set {}=VALUE",
                      quote(argument), name));
    }
  }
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

/// CLI11 would take the next argument for the missing value.
void refuse_empty_values(std::span<const char* const> arguments) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with("--") && argument.find('=') == argument.size() - 1) {
      throw BadInput(
          fmt::format("{} has an empty value; give one, or leave the flag out", quote(argument)));
    }
  }
}

/// A shell takes a # that begins a word for a comment, and drops the rest of the line.
void refuse_lost_colors(std::string_view last_argument) {
  const Setting* const setting =
      last_argument.starts_with("--") ? double_pendulum_schema()->lookup(last_argument) : nullptr;
  if (setting == nullptr) return;
  if (setting->kind != Setting::Kind::palette && setting->kind != Setting::Kind::color) return;
  throw BadInput(fmt::format(
      "--{0} has no value; a shell drops all from a # on, so use quotes, as in --{0} '#c82800{1}'",
      setting->name, setting->kind == Setting::Kind::palette ? ",#ffffc8" : ""));
}

/// Of the command that was named, or else of the program.
std::string help_for(const CLI::App& app) {
  const std::vector<Usage> usages = describe_commands();
  for (const Usage& usage : usages) {
    if (app.got_subcommand(usage.name)) return command_help(usage);
  }
  return program_help(usages);
}

bool takes_a_value(std::string_view word, std::span<const Flags> flags) {
  return word.starts_with('-') && std::ranges::any_of(flags, [&](const Flags& of_a_command) {
           return std::ranges::any_of(of_a_command.declared(), [&](const Flag& flag) {
             return !flag.is_switch() && std::ranges::count(flag.names, word) > 0;
           });
         });
}

/// The index of the `--` after which no argument is a flag, or else the number of arguments. CLI11
/// would hand what follows it to the program rather than to the command.
std::size_t end_of_flags(std::span<const char* const> arguments, std::span<const Flags> flags) {
  for (std::size_t i = 2; i < arguments.size(); i += takes_a_value(arguments[i], flags) ? 2 : 1) {
    if (std::string_view(arguments[i]) == "--") return i;
  }
  return arguments.size();
}

/// `bare` is what followed `--`.
void fill(Flags& flags, const CLI::App& command, std::span<const char* const> bare) {
  const std::vector<std::string> extras = command.remaining();
  flags.fill([&](const Flag& flag) -> std::vector<std::string> {
    const CLI::Option* const option = command.get_option(flag.names.front());
    if (flag.repeats && flag.is_bare()) {
      if (!extras.empty()) return {};  // An unknown flag's value may be among them.
      std::vector<std::string> words = option->results();
      words.insert(words.end(), bare.begin(), bare.end());
      bare = {};
      return words;
    }
    if (flag.repeats) return option->results();
    if (!option->empty()) return {option->results().back()};
    if (!flag.is_bare() || bare.empty()) return {};
    return {std::exchange(bare, bare.subspan(1)).front()};
  });
  if (!extras.empty()) refuse_argument(command, extras.front(), flags.chosen_system());
  if (!bare.empty()) {
    throw BadInput(
        fmt::format("unexpected argument {}; flags must come before --", quote(bare.front())));
  }
}

}  // namespace

Command* parse_command_line(std::span<const std::unique_ptr<Command>> commands, int argc,
                            const char* const* argv) {
  CLI::App app;
  app.set_help_flag(names_of(help_flag()));
  app.set_version_flag(names_of(version_flag()), version_text());
  app.allow_extras()->require_subcommand(0, 1);
  std::vector<Flags> flags(commands.size());
  for (std::size_t i = 0; i < commands.size(); ++i) {
    commands[i]->declare(flags[i]);
    CLI::App* const command = app.add_subcommand(commands[i]->help().name);
    for (const Flag& flag : flags[i].declared()) add_flag(*command, flag);
  }

  const std::span arguments(argv, argc);
  const std::size_t end = end_of_flags(arguments, flags);
  refuse_empty_values(arguments.first(end));
  try {
    app.parse(static_cast<int>(end), argv);
    if (argc == 1 || std::string_view(argv[1]) == "help") throw CLI::CallForHelp();
  } catch (const CLI::CallForHelp&) {
    std::fputs(help_for(app).c_str(), stdout);
    return nullptr;
  } catch (const CLI::CallForVersion& version) {
    std::fputs(version.what(), stdout);
    return nullptr;
  } catch (const CLI::ParseError& error) {
    refuse_lost_colors(arguments[end - 1]);
    throw BadInput(error.what());
  }

  if (app.remaining_size() == 0) {
    for (std::size_t i = 0; i < commands.size(); ++i) {
      const CLI::App* const command = app.get_subcommand(commands[i]->help().name);
      if (!command->parsed()) continue;
      fill(flags[i], *command, arguments.subspan(std::min(end + 1, arguments.size())));
      return commands[i].get();
    }
  }
  refuse_command(app.remaining().empty() ? argv[1] : app.remaining().front(), commands);
}

}  // namespace chaosmap::cli
