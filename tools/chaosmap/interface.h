// The command line as plain data. The parser, the help, the manual and the shells' completions are
// all made from it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace chaosmap::cli {

inline constexpr std::string_view tagline = CHAOSMAP_DESCRIPTION;

struct Flag {
  std::vector<std::string> names;  ///< With their dashes. A bare argument has one name, and none.
  std::string negation;            ///< For a switch that can be turned off, such as --no-annotate.
  std::string placeholder;         ///< What to type after it. A switch has none.
  std::string help;                ///< One line, or one for each of its meanings.
  std::string group;               ///< A heading for the help, if it needs one.
  std::vector<std::string> choices;
  bool takes_path = false;
  bool repeats = false;  ///< Each value counts. Of any other flag, only the last does.
  bool shared = false;   ///< It means the same to every command that takes it.

  bool is_bare() const { return !names.front().starts_with('-'); }
  bool is_switch() const { return placeholder.empty(); }

  /// The names, and then the negation.
  std::vector<std::string> spellings() const;
  std::string_view summary() const { return std::string_view(help).substr(0, help.find('\n')); }
};

struct CommandHelp {
  std::string name, summary;
  /// Paragraphs of notes, then `Examples:` and a command on each indented line, in 100 columns.
  std::string examples;
};

struct Usage : CommandHelp {
  std::vector<Flag> flags;

  /// What follows the command's name: `zoom|sweep [FLAGS]`.
  std::string arguments() const;
  /// Of the flags, in the order in which each first appears.
  std::vector<std::string> groups() const;
};

using Interface = std::span<const Usage>;

/// What the program takes in place of a command. Each command takes the first too.
const Flag& help_flag();
const Flag& version_flag();

/// The pieces between separators, empty ones included.
std::vector<std::string> split(std::string_view text, char separator);

}  // namespace chaosmap::cli
