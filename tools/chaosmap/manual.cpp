#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdio>

#include "command.h"
#include "help.h"
#include "recipe/text.h"

namespace chaosmap::cli {
namespace {

/// As roff must be given it for a reader to copy it to a shell.
std::string roff_escaped(std::string_view text) {
  std::string roff = replace_all(text, "\\", "\\e");
  roff = replace_all(roff, "-", "\\-");
  roff = replace_all(roff, "'", "\\(aq");
  roff = replace_all(roff, "`", "\\(ga");
  roff = replace_all(roff, "^", "\\(ha");
  roff = replace_all(roff, "~", "\\(ti");
  roff = replace_all(roff, "|", "|\\:");  // A long list of choices may break here.
  return roff.starts_with('.') ? "\\&" + roff : roff;
}

std::string roff_entry(const Flag& flag) {
  std::string text = ".TP\n";
  if (!flag.is_bare()) {
    text += "\\fB" + roff_escaped(fmt::to_string(fmt::join(flag.spellings(), ", "))) + "\\fR";
    if (!flag.is_switch()) text += ' ';
  }
  return fmt::format("{}\\fI{}\\fR\n{}\n", text, roff_escaped(flag.placeholder),
                     replace_all(roff_escaped(flag.help), "\n", "\n.br\n\\&"));
}

std::string entries(const Usage& command, std::string_view group) {
  std::string text;
  for (const Flag& flag : command.flags) {
    if (flag.group == group && flag.names != help_flag().names) text += roff_entry(flag);
  }
  return text;
}

/// Paragraphs are filled, and indented lines are kept as they are.
std::string notes(std::string_view text) {
  std::string roff = ".PP\n";
  for (const std::string& line : split(text, '\n')) {
    if (line.starts_with(' ')) {
      roff += ".EX\n" + roff_escaped(line) + "\n.EE\n";
    } else {
      roff += line.empty() ? ".PP\n" : roff_escaped(line) + '\n';
    }
  }
  return replace_all(roff, ".EE\n.EX\n", "");
}

/// The flags that commands have in common, each once.
Usage shared_by(Interface commands) {
  Usage shared;
  for (const Usage& command : commands) {
    for (const Flag& flag : command.flags) {
      if (flag.shared && std::ranges::count(shared.flags, flag.names, &Flag::names) == 0) {
        shared.flags.push_back(flag);
      }
    }
  }
  return shared;
}

/// The name of each shared group that the command takes whole, and of each flag of the others.
std::vector<std::string> borrowed(const Usage& command, const Usage& shared) {
  std::vector<std::string> names;
  for (const std::string& group : shared.groups()) {
    const auto size_in = [&](const Usage& usage) {
      return std::ranges::count(usage.flags, group, &Flag::group);
    };
    if (size_in(command) == size_in(shared)) {
      names.push_back(group);
      continue;
    }
    for (const Flag& flag : command.flags) {
      if (flag.group == group) names.push_back(flag.names.front());
    }
  }
  return names;
}

std::string roff_section(const Usage& command, const Usage& shared) {
  std::string text = fmt::format(".SS chaosmap {} {}\n{}.\n", roff_escaped(command.name),
                                 roff_escaped(command.arguments()), roff_escaped(command.summary));
  text += entries(command, "");
  for (const std::string& group : command.groups()) {
    if (std::ranges::count(shared.flags, group, &Flag::group) > 0) continue;
    text += notes(group + ':') + entries(command, group);
  }
  if (const std::vector<std::string> names = borrowed(command, shared); !names.empty()) {
    text += notes(fmt::format("Of the SHARED FLAGS it takes {}.", fmt::join(names, ", ")));
  }
  return command.examples.empty() ? text : text + notes(command.examples);
}

std::string manual_page(Interface commands) {
  std::string page = fmt::format(R"(.\" -*- coding: UTF-8 -*-
.nr HY 0
.ds AD l
.TH CHAOSMAP 1 "" "chaosmap {}" "User Commands"
.ad l
.SH NAME
chaosmap \- {}
.SH SYNOPSIS
.B chaosmap
.I COMMAND
.RI [ FLAGS ]
.SH DESCRIPTION
Each pixel of a map is one double pendulum, coloured by what became of it.
With \-\-system, it is one start of any mechanical system that a Lagrangian describes.
.PP
{}
.PP
Defaults are in brackets.
{}{}.SH COMMANDS
)",
                                 CHAOSMAP_VERSION, roff_escaped(tagline), roff_escaped(conventions),
                                 roff_entry(help_flag()), roff_entry(version_flag()));
  const Usage shared = shared_by(commands);
  for (const Usage& command : commands) page += roff_section(command, shared);

  page += ".SH SHARED FLAGS\n";
  for (const std::string& group : shared.groups()) {
    page += fmt::format(".SS {}\n{}", roff_escaped(group), entries(shared, group));
  }
  return page + R"(.SH ENVIRONMENT
.TP
.B BROWSER
The program in which explore opens its page, before it tries xdg\-open.
.TP
.B CUDA_VISIBLE_DEVICES
Which GPUs may be used.
.SH SEE ALSO
.BR ffmpeg (1),
which animate needs for videos, and
.BR mpirun (1),
under which render is one job on many machines.
)";
}

class ManualCommand final : public Command {
 public:
  Help help() const override {
    return {"manual", "Print the manual page, for man to read",
            "Examples:\n"
            "  chaosmap manual > chaosmap.1"};
  }

  void declare(Flags& /*flags*/) override {}

  void run() override { std::fputs(manual_page(describe_commands()).c_str(), stdout); }
};

}  // namespace

std::unique_ptr<Command> manual_command() { return std::make_unique<ManualCommand>(); }

}  // namespace chaosmap::cli
