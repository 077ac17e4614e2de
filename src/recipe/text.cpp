#include "recipe/text.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>
#include <vector>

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

/// How many letters must be added, dropped, changed or swapped with a neighbour to turn a into b.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  // Distances from the last three prefixes of a to every prefix of b.
  std::vector<std::size_t> row(b.size() + 1);
  std::vector<std::size_t> above(row.size());
  std::vector<std::size_t> two_above(row.size());
  std::iota(row.begin(), row.end(), 0);

  for (std::size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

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

std::optional<std::string> closest(std::string_view word, std::span<const std::string> candidates) {
  const std::string typed = normalized(word);
  // One typo in three letters. With more, any short word would resemble any other.
  std::size_t too_far = (typed.size() + 1) / 3 + 1;
  std::optional<std::string> best;
  for (const std::string& candidate : candidates) {
    if (typed.size() >= candidate.size() + too_far) continue;
    const std::size_t distance = edit_distance(typed, normalized(candidate));
    if (distance < too_far) {
      too_far = distance;
      best = candidate;
    }
  }
  return best;
}

}  // namespace chaosmap
