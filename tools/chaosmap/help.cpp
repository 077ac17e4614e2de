#include "help.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "cpu/instruction_sets.h"

namespace chaosmap::cli {
namespace {

constexpr std::size_t page_width = 100;
constexpr std::size_t flag_column = 30;
constexpr std::size_t command_column = 15;

/// The words of `text`, except that a default in brackets counts as one.
std::vector<std::string> words_of(std::string_view text) {
  const std::size_t bracket = text.ends_with(']') ? text.rfind(" [") : std::string_view::npos;
  std::vector<std::string> words = split(text.substr(0, bracket), ' ');
  if (bracket != std::string_view::npos) words.emplace_back(text.substr(bracket + 1));
  return words;
}

/// Whole lines after a margin, which for all but the first is wider by `hang`.
std::string wrapped(std::string_view text, std::size_t margin = 0, std::size_t hang = 0) {
  std::string lines;
  std::string line;
  for (const std::string& word : words_of(text)) {
    if (!line.empty() && line.size() + 1 + word.size() > page_width) {
      lines += line + '\n';
      line.clear();
      margin += std::exchange(hang, 0);
    }
    line.append(line.empty() ? margin : 1, ' ').append(word);
  }
  return lines + line + '\n';
}

/// A term, and what it means from `column` on: beside it if there is room, and else below.
std::string entry(std::string_view term, std::string_view meaning, std::size_t column) {
  std::string lines;
  const std::vector<std::string> items = split(meaning, '\n');
  for (const std::string& item : items) lines += wrapped(item, column, items.size() > 1 ? 2 : 0);
  const std::string label = fmt::format("  {}", term);
  return label.size() + 2 <= column ? lines.replace(0, label.size(), label) : label + '\n' + lines;
}

std::string entry(const Flag& flag, std::size_t column = flag_column) {
  std::string term = flag.is_bare() ? "" : fmt::to_string(fmt::join(flag.spellings(), ", "));
  if (!flag.is_bare() && !flag.is_switch()) term += ' ';
  return entry(term + flag.placeholder, flag.help, column);
}

std::string section(std::string_view heading, const Usage& command, const auto& belongs) {
  std::string entries;
  for (const Flag& flag : command.flags) {
    if (belongs(flag)) entries += entry(flag);
  }
  return entries.empty() ? "" : fmt::format("\n{}:\n{}", heading, entries);
}

}  // namespace

std::string program_help(Interface commands) {
  std::string text = fmt::format("{}\n\nUsage: chaosmap COMMAND [FLAGS]\n\nCommands:\n", tagline);
  for (const Usage& command : commands) {
    text += entry(command.name, command.summary, command_column);
  }
  text += "\nFlags:\n" + entry(help_flag(), command_column) + entry(version_flag(), command_column);
  return text + '\n' + wrapped(conventions) +
         "\nExamples:\n"
         "  chaosmap render --annotate -o first.png\n"
         "  chaosmap render --help\n";
}

std::string command_help(const Usage& command) {
  std::string text = fmt::format("{}\nUsage: chaosmap {} {}\n", wrapped(command.summary),
                                 command.name, command.arguments());
  const bool has_defaults = std::ranges::any_of(
      command.flags, [](const Flag& flag) { return flag.summary().ends_with(']'); });
  text += section("Arguments", command, [](const Flag& flag) { return flag.is_bare(); });
  text += section(has_defaults ? "Flags, with [defaults]" : "Flags", command,
                  [](const Flag& flag) { return !flag.is_bare() && flag.group.empty(); });
  for (const std::string& group : command.groups()) {
    text += section(group, command, [&](const Flag& flag) { return flag.group == group; });
  }
  return command.examples.empty() ? text : fmt::format("{}\n{}\n", text, command.examples);
}

std::string version_text() {
  return fmt::format("chaosmap {}\ncpu   {}\ncuda  {}\nmpi   {}\n", CHAOSMAP_VERSION,
                     fmt::join(built_instruction_sets(), ", "), CHAOSMAP_CUDA_BUILD,
                     CHAOSMAP_MPI_BUILD);
}

}  // namespace chaosmap::cli
