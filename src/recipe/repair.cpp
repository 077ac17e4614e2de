#include "recipe/repair.h"

#include <algorithm>
#include <utility>

#include "recipe/text.h"

namespace chaosmap {
namespace {

bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

bool is_quote(char c) { return is_one_of(c, "\"'"); }

/// The string, the comment or else the one byte that the text starts with.
std::string_view first_token(std::string_view text) {
  const char first = text.front();
  if (!is_quote(first)) return text.substr(0, first == '#' ? text.find('\n') : 1);
  const std::string quotes(text.starts_with(std::string(3, first)) ? 3 : 1, first);
  std::size_t end = quotes.size();
  while (end < text.size() && !text.substr(end).starts_with(quotes)) {
    end += first == '"' && text[end] == '\\' ? 2 : 1;
  }
  // A multi-line string may end in quotes of its own, just before the three that close it.
  return text.substr(0, text.find_first_not_of(first, end));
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

/// What ends a bare word. Outside brackets a comma does not, as in `center = 1, 2`, and a bracket
/// that closes nothing is part of the word.
std::string_view delimiters(std::string_view open_brackets) {
  if (open_brackets.empty()) return "\n#=[{";
  return open_brackets.back() == '[' ? "\n#=[{,]" : "\n#=[{,}";
}

/// The `[name]` or `[[name]]` that the text starts with, as far as it goes.
std::string_view header_at(std::string_view text) {
  return text.substr(0, text.find_first_not_of(']', text.find_first_of("]#\n")));
}

std::string repaired_header(std::string_view header) {
  const std::size_t begin = header.starts_with("[[") ? 2 : 1;
  const std::size_t end = std::min(header.find(']'), header.size());
  std::string name(header.substr(begin, end - begin));
  std::erase_if(name, is_quote);
  return std::string(begin, '[').append(in_quotes(trim(name))).append(header.substr(end));
}

/// Whether the character is out of place in a way that toml++ does not check for.
bool is_stray(char c, char previous, bool in_value, std::string_view open_brackets) {
  const bool starts_key = is_digit(c) || is_letter(c) || is_one_of(c, "_-\"'");
  if (!starts_key && !is_one_of(c, "\n=,.+[]{}")) return true;
  if (is_one_of(c, "]}")) return !open_brackets.ends_with(c == ']' ? '[' : '{');
  if (in_value) return c == '=' || (is_one_of(c, "\"'[{") && !is_one_of(previous, "\n=,["));
  return previous == '[' && !starts_key && (c != '[' || open_brackets.size() > 1);
}

std::string with_plain_quotes(std::string_view typed) {
  std::string straight = replace_all(typed, "\u00a0", " ");
  for (const char* curly : {"“", "”", "„"}) straight = replace_all(straight, curly, "\"");
  for (const char* curly : {"‘", "’"}) straight = replace_all(straight, curly, "'");
  for (const std::string_view triple : {R"(""")", "'''"}) {
    const std::size_t count = (straight.size() - replace_all(straight, triple, "").size()) / 3;
    if (count % 2 == 1) straight = replace_all(straight, triple, triple.substr(0, 1));
  }
  straight.erase(straight.find_last_not_of(" \t\n") + 1);  // So no error names a blank line.
  return straight;
}

class Repairer {
 public:
  /// Takes the token that the text starts with, and returns its length.
  std::size_t take(std::string_view text) {
    const char first = text.front();
    std::string_view token = first_token(text);
    if (is_one_of(first, "# \t")) return token.size();
    if (first == '[' && open_.empty() && (repaired.empty() || repaired.ends_with("\n "))) {
      token = header_at(text);
      add(repaired_header(token));
    } else if (is_quote(first)) {
      add(token);
    } else if (is_one_of(first, delimiters(open_))) {
      add_delimiter(first);
    } else {
      token = text.substr(0, text.find_first_of(delimiters(open_)));
      add(in_quotes(trim(token)));
    }
    return token.size();
  }

  std::string repaired;

 private:
  /// Without the space, two strings could run together into the opening of a multi-line one.
  void add(std::string_view token) { repaired.append(token).append(" "); }

  void add_delimiter(char c) {
    if (open_.ends_with('{') && is_one_of(c, ",\n")) {
      if (c == '\n') line_ends_ += c;
      if (!repaired.ends_with("{ ") && !repaired.ends_with(", ")) add(",");
      return;
    }
    if (c == '\n' && open_.empty()) repaired += std::exchange(line_ends_, "");
    if (c == '}' && repaired.ends_with(", ")) repaired.resize(repaired.size() - 2);
    add({&c, 1});
    if (is_one_of(c, "[{")) open_ += c;
    if (is_one_of(c, "]}")) open_.pop_back();
  }

  std::string open_;       ///< The brackets that have not been closed.
  std::string line_ends_;  ///< Those that were taken out of a table in braces.
};

}  // namespace

bool is_safe_to_parse(std::string_view text) {
  int dots = 0;
  bool in_value = false;
  std::string open;
  for (char previous = '\n'; !text.empty(); text.remove_prefix(first_token(text).size())) {
    const char c = is_one_of(text.front(), "#\r") ? '\n' : text.front();
    if (is_one_of(c, " \t")) continue;
    if (is_stray(c, previous, in_value, open)) return false;
    if (c == '.' && !in_value && ++dots > 1000) return false;
    if (is_one_of(c, "]}")) open.pop_back();
    if (is_one_of(c, "[{")) open += c;
    if (is_one_of(c, "=}")) in_value = true;
    if (is_one_of(c, "{,\n") && !open.ends_with('[')) in_value = false;
    previous = c;
  }
  return true;
}

std::string repair_toml(std::string_view typed) {
  const std::string straight = with_plain_quotes(typed);
  Repairer repairer;
  for (std::string_view text = straight; !text.empty();) text.remove_prefix(repairer.take(text));
  return repairer.repaired;
}

}  // namespace chaosmap
