#include "recipe/text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace chaosmap {
namespace {

constexpr auto ascii_spellings = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"π", "pi"},
    {"Π", "pi"},
    {"°", "deg"},
    {"º", "deg"},  // The ordinal sign, which many
                   // keyboards have in place of
                   // the degree sign.
    {"×", "x"},
    {"·", "*"},
    {"⋅", "*"},
    {"√", "sqrt"},
    {"²", "^2"},
    {"⁻¹", "^-1"},
    {"⁻^2", "^-2"},
    {"\u00b5", "u"},  // Micro sign.
    {"\u03bc", "u"},  // Mu.
    {"\u2212", "-"},  // Minus sign.
    {"\u2013", "-"},  // En dash.
    {"\u00a0", " "},  // No-break space.
    {"\u2009", " "},  // Thin space.
    {"\u202f", " "},  // Narrow no-break space.
    {"\ufeff", ""},   // Byte-order mark.
    {"\t", " "},
});

char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (auto at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  std::ranges::transform(result, result.begin(), to_lower);
  return result;
}

std::string in_ascii(std::string_view text) {
  std::string result(text);
  for (const auto& [symbol, ascii] : ascii_spellings) {
    if (result.find(symbol) != std::string::npos) result = replace_all(result, symbol, ascii);
  }
  return std::string(trim(result));
}

std::string normalized(std::string_view text) { return lower_case(in_ascii(text)); }

std::string normalized_key(std::string_view key) {
  std::string result = normalized(key);
  if (result.starts_with("--")) result.erase(0, 2);
  std::ranges::replace_if(result, [](char c) { return c == '_' || c == ' '; }, '-');
  return result;
}

}  // namespace chaosmap
