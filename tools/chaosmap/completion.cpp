#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdio>

#include "base/errors.h"
#include "command.h"

namespace chaosmap::cli {
namespace {

std::string joined(const std::vector<std::string>& words, std::string_view separator = " ") {
  return fmt::to_string(fmt::join(words, separator));
}

/// With a backslash before each of the `special` characters.
std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    if (c == '\\' || special.find(c) != std::string_view::npos) result += '\\';
    result += c;
  }
  return result;
}

/// As one word of bash or zsh.
std::string in_quotes(std::string_view text) { return '"' + escaped(text, "\"$`") + '"'; }

// Bash

std::string bash_offer(const Flag& flag) {
  return fmt::format("words={} paths={:d}", in_quotes(joined(flag.choices)), flag.takes_path);
}

/// Cases of "COMMAND PREVIOUS-WORD".
std::string bash_cases(const Usage& command) {
  std::string cases;
  std::string bare;
  std::vector<std::string> flags;
  for (const Flag& flag : command.flags) {
    if (flag.is_bare()) {
      if (bare.empty()) bare = " bare=1 " + bash_offer(flag);
      continue;
    }
    std::vector<std::string> patterns;
    for (const std::string& name : flag.spellings()) {
      patterns.push_back(in_quotes(command.name + ' ' + name));
      flags.push_back(name);
    }
    if (!flag.is_switch()) {
      cases += fmt::format("    {}) {} ;;\n", joined(patterns, " | "), bash_offer(flag));
    }
  }
  return fmt::format("{}    \"{} \"*) flags={}{} ;;\n", cases, command.name,
                     in_quotes(joined(flags)), bare);
}

std::string bash_script(Interface commands) {
  std::string cases;
  std::vector<std::string> names;
  for (const Usage& command : commands) {
    cases += bash_cases(command);
    names.push_back(command.name);
  }
  return fmt::format(R"sh(# shellcheck shell=bash
_chaosmap() {{
  local word=$2 previous=$3 command='' flags='' bare=0 words='' paths=0
  ((COMP_CWORD == 1)) || command=${{COMP_WORDS[1]}}
  [[ $previous != = ]] || previous=${{COMP_WORDS[COMP_CWORD - 2]}} # Bash cuts --flag=value in three.

  case "$command $previous" in
    " "*) flags="{} {}" bare=1 words={} ;;
{}  esac

  # A bare argument is offered straight after its command, or once it has been begun.
  if [[ $flags && ($word == -* || $bare == 0 || (! $word && $command && $previous != "$command")) ]]
  then
    words=$flags paths=0
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
  ((!paths)) || compopt -o default
}}
complete -F _chaosmap chaosmap
)sh",
                     joined(help_flag().names), joined(version_flag().names),
                     in_quotes(joined(names)), cases);
}

// Zsh

/// Arguments for `_arguments`, each on a continued line.
std::string zsh_specs(const Flag& flag) {
  std::string value;
  if (!flag.is_switch()) {
    std::string action = flag.takes_path ? "_files" : " ";
    if (!flag.choices.empty()) {
      action = flag.takes_path ? fmt::format("{{compadd {}; _files}}", joined(flag.choices))
                               : '(' + joined(flag.choices) + ')';
    }
    value = fmt::format(":{}:{}", escaped(flag.placeholder, ":"), action);
  }
  if (flag.is_bare()) return " \\\n      " + in_quotes(value);

  std::string specs;
  for (const std::string& name : flag.spellings()) {
    const bool allows_equals = !flag.is_switch() && name.starts_with("--");
    const std::string rivals = flag.repeats ? "*" : '(' + joined(flag.spellings()) + ')';
    specs += " \\\n      " +
             in_quotes(fmt::format("{}{}{}[{}]{}", rivals, name, allows_equals ? "=" : "",
                                   escaped(flag.summary(), "[]"), value));
  }
  return specs;
}

std::string zsh_script(Interface commands) {
  std::string names;
  std::string cases;
  for (const Usage& command : commands) {
    names += "    " + in_quotes(command.name + ':' + command.summary) + '\n';
    cases += fmt::format("    {}) _arguments", command.name);
    for (const Flag& flag : command.flags) cases += zsh_specs(flag);
    cases += " ;;\n";
  }
  return fmt::format(R"sh(#compdef chaosmap
_chaosmap() {{
  local -a subcommands=(
{}  )
  if ((CURRENT == 2)); then
    _arguments{}{} \
      ':command:{{_describe command subcommands}}'
    return
  fi

  shift words
  ((CURRENT--))
  case $words[1] in
{}  esac
}}

# This file is either loaded from $fpath, as the body of the function, or sourced.
if [[ $funcstack[1] == _chaosmap ]]; then _chaosmap "$@"; else compdef _chaosmap chaosmap; fi
)sh",
                     names, zsh_specs(help_flag()), zsh_specs(version_flag()), cases);
}

// Fish

std::string fish_quoted(std::string_view text) { return '\'' + escaped(text, "'") + '\''; }

std::string fish_line(std::string condition, const Flag& flag) {
  std::string options;
  if (!flag.is_bare()) {
    for (const std::string& name : flag.spellings()) {
      options += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    }
    if (!flag.is_switch()) options += flag.takes_path ? " -r" : " -x";
  } else if (!flag.choices.empty()) {
    condition += "; and not __fish_seen_subcommand_from " + joined(flag.choices);
  }
  if (flag.takes_path) options += " -F";
  if (!flag.choices.empty()) options += " -a " + fish_quoted(joined(flag.choices));
  // A bare argument's summary would stand beside each of its choices.
  if (!flag.is_bare()) options += " -d " + fish_quoted(flag.summary());
  return fmt::format("complete -c chaosmap -n {}{}\n", fish_quoted(condition), options);
}

std::string fish_script(Interface commands) {
  std::string script = R"sh(function __chaosmap_command_is
    set -l words (commandline -opc)
    test "$words[2]" = "$argv"
end

complete -c chaosmap -f
)sh";
  const std::string none_yet = "__chaosmap_command_is";
  script += fish_line(none_yet, help_flag()) + fish_line(none_yet, version_flag());
  for (const Usage& command : commands) {
    script += fmt::format("\ncomplete -c chaosmap -n {} -a {} -d {}\n", none_yet, command.name,
                          fish_quoted(command.summary));
    for (const Flag& flag : command.flags) script += fish_line(none_yet + ' ' + command.name, flag);
  }
  return script;
}

struct Shell {
  std::string_view name;
  std::string (*script)(Interface);
};

constexpr std::array shells = {Shell{"bash", bash_script}, Shell{"zsh", zsh_script},
                               Shell{"fish", fish_script}};

Setting shell_setting() {
  Setting setting{.name = "shell", .kind = Setting::Kind::choice};
  for (const Shell& shell : shells) setting.choices.push_back({shell.name});
  return setting;
}

class CompletionCommand final : public Command {
 public:
  Help help() const override {
    return {"completion", "Print a script that lets a shell complete commands, flags and values",
            "An installation has these in place already. Without one, source the script when the\n"
            "shell starts; in zsh, after compinit.\n\n"
            "Examples:\n"
            "  source <(chaosmap completion bash)\n"
            "  chaosmap completion fish > chaosmap.fish"};
  }

  void declare(Flags& flags) override {
    flags.add_text("shell", shell_, placeholder(shell_setting()), "Which shell");
  }

  void run() override {
    const Setting setting = shell_setting();
    if (!shell_) throw BadInput("completion needs a shell: name one of " + placeholder(setting));
    const Shell& shell =
        *std::ranges::find(shells, canonical_value(setting, *shell_), &Shell::name);
    std::fputs(shell.script(describe_commands()).c_str(), stdout);
  }

 private:
  std::optional<std::string> shell_;
};

}  // namespace

std::unique_ptr<Command> completion_command() { return std::make_unique<CompletionCommand>(); }

}  // namespace chaosmap::cli
