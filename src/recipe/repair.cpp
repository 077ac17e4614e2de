#include "recipe/repair.h"

#include "recipe/text.h"

namespace chaosmap {
namespace {

/// Undoes what word processors and web pages do to quotes and spaces. No value needs triple quotes.
std::string straighten(std::string_view typeset) {
  std::string text = replace_all(typeset, "\u00a0", " ");
  for (const std::string_view curly : {"“", "”", "„"}) text = replace_all(text, curly, "\"");
  for (const std::string_view curly : {"‘", "’"}) text = replace_all(text, curly, "'");
  return replace_all(replace_all(text, R"(""")", "\""), "'''", "'");
}

std::string_view up_to(std::string_view text, std::string_view stops) {
  return text.substr(0, text.find_first_of(stops));
}

bool is_quote(char c) { return c == '"' || c == '\''; }

/// The string that a line starts with, quotes included, or the whole line if it is left open.
std::string_view leading_string(std::string_view line) {
  const char mark = line.front();
  std::size_t end = 1;
  while (end < line.size() && line[end] != mark) end += mark == '"' && line[end] == '\\' ? 2 : 1;
  return line.substr(0, end + 1);
}

std::string in_quotes(std::string_view word) {
  std::string quoted = "\"";
  for (std::size_t i = 0; i < word.size(); ++i) {
    const bool between_digits =
        i > 0 && i + 1 < word.size() && is_digit(word[i - 1]) && is_digit(word[i + 1]);
    if (word[i] == '_' && between_digits) continue;  // TOML's thousands separator.
    if (word[i] == '"' || word[i] == '\\') quoted += '\\';
    quoted += word[i];
  }
  return quoted + '"';
}

/// What ends a bare word. Outside brackets a comma does not, as in `center = 1, 2`. A bracket that
/// closes nothing counts as part of a word: toml++ fails an assertion on `[}`.
std::string_view delimiters(std::string_view open_brackets) {
  if (open_brackets.empty()) return "#=[{";
  return open_brackets.back() == '[' ? "#=[{,]" : "#=[{,}";
}

/// An array may run over several lines, so the brackets left open are carried between them.
std::string repair_line(std::string_view line, std::string& open_brackets) {
  std::string repaired;
  while (!line.empty() && line.front() != '#') {
    const char first = line.front();
    std::string_view token = up_to(line, delimiters(open_brackets));
    if (is_quote(first)) {
      token = leading_string(line);
      repaired += token;
    } else if (!token.empty()) {
      repaired += in_quotes(trim(token));
    } else {
      if (first == '[' || first == '{') open_brackets.push_back(first);
      if (first == ']' || first == '}') open_brackets.pop_back();
      token = line.substr(0, 1);
      repaired += token;
    }
    repaired += ' ';  // Or two strings could run together into the opening of a multi-line one.
    line = trim(line.substr(token.size()));
  }
  return repaired;
}

/// Always gives the section a name, even an empty one: toml++ fails an assertion on `[=]`.
std::string repair_header(std::string_view line) {
  const std::string_view inside = up_to(line.substr(1), "]#");
  std::string name(trim(inside));
  std::erase_if(name, is_quote);
  std::string open_brackets = "[";
  return '[' + in_quotes(name) + repair_line(line.substr(1 + inside.size()), open_brackets);
}

}  // namespace

std::string repair_toml(std::string_view text) {
  const std::string straight = straighten(text);
  std::string repaired;
  std::string open_brackets;
  for (std::size_t start = 0; start < straight.size();) {
    const std::string_view whole_line = up_to(std::string_view(straight).substr(start), "\n");
    const std::string_view line = trim(whole_line);
    if (start > 0) repaired += '\n';
    repaired += line.starts_with('[') ? repair_header(line) : repair_line(line, open_brackets);
    start += whole_line.size() + 1;
  }
  return repaired;
}

}  // namespace chaosmap
