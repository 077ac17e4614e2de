#include "recipe/repair.h"

#include "recipe/text.h"

namespace chaosmap {
namespace {

/// Undoes what word processors and web pages do to quotes and spaces.
std::string straighten(std::string_view typeset) {
  std::string text = replace_all(typeset, "\u00a0", " ");
  for (const std::string_view curly : {"“", "”", "„"}) text = replace_all(text, curly, "\"");
  for (const std::string_view curly : {"‘", "’"}) text = replace_all(text, curly, "'");
  return text;
}

std::string_view up_to(std::string_view text, std::string_view stops) {
  return text.substr(0, text.find_first_of(stops));
}

/// The string that the text starts with, quotes included, or the whole line if it is left open.
std::string_view leading_string(std::string_view text) {
  const char mark = text.front();
  std::size_t end = 1;
  while (end < text.size() && text[end] != mark && text[end] != '\n') {
    end += mark == '"' && text[end] == '\\' ? 2 : 1;
  }
  return text.substr(0, end + 1);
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

}  // namespace

std::string repair_toml(std::string_view text) {
  const std::string straight = straighten(text);
  std::string repaired;
  int open_brackets = 0;

  for (std::string_view rest = straight; !rest.empty();) {
    std::string_view token = rest.substr(0, 1);
    switch (rest.front()) {
      case '#': token = up_to(rest, "\n"); break;
      case '"':
      case '\'':
        token = leading_string(rest);
        repaired += token;
        break;
      case '[':
      case '{':
        ++open_brackets;
        repaired += token;
        break;
      case ']':
      case '}':
        --open_brackets;
        repaired += token;
        break;
      case '=':
      case ',':
      case ' ':
      case '\t':
      case '\n': repaired += token; break;
      default:
        // Outside brackets a comma is part of the value, as in `center = 1, 2`.
        token = up_to(rest, open_brackets > 0 ? "=#\n,]}" : "=#\n");
        repaired += in_quotes(trim(token));
    }
    rest.remove_prefix(token.size());
  }
  return repaired;
}

}  // namespace chaosmap
