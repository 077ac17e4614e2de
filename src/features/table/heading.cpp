#include "features/table/heading.h"

#include <fmt/format.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <sstream>

#include "base/errors.h"
#include "base/unicode.h"
#include "features/table/numbers.h"
#include "recipe/text.h"

namespace chaosmap::table {
namespace {

/// Anything longer is a title or a note.
constexpr std::size_t longest_heading = 200;

/// With each Greek letter by its name, and nothing else beyond ASCII.
std::string spelled_out(std::string_view name) {
  std::string result;
  for (const char32_t character : to_utf32(name)) {
    if (character < 128) {
      result += static_cast<char>(character);
      continue;
    }
    constexpr std::string_view greek = "GREEK SMALL LETTER ";
    std::array<char, 128> buffer{};
    UErrorCode status = U_ZERO_ERROR;
    u_charName(static_cast<UChar32>(character), U_UNICODE_CHAR_NAME, buffer.data(),
               buffer.size() - 1, &status);
    const std::string_view full(buffer.data());
    result += full.starts_with(greek) ? lower_case(full.substr(greek.size())) : "?";
  }
  return std::string(trim(result));
}

std::string loosely(std::string_view name) {
  std::string key = lower_case(name);
  std::erase_if(key, [](char c) { return c == ' ' || c == '_' || c == '-'; });
  return key;
}

/// On one line, without the # that NumPy puts before a header, and with plain forms of subscripts
/// and of wide letters.
std::string tidied(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  UErrorCode status = U_ZERO_ERROR;
  std::string plain;
  icu::Normalizer2::getNFKCInstance(status)
      ->normalize(icu::UnicodeString::fromUTF8(in_ascii(text)), status)
      .toUTF8String(plain);
  return replace_all(plain, "\n", " ");
}

Heading with_unit(const Setting& quantity, std::string_view text) {
  std::string unit = in_ascii(text);
  if (unit.starts_with("in ")) unit.erase(0, 3);
  unit = replace_all(replace_all(replace_all(unit, "_per_", "/"), " per ", "/"), "_", "/");
  if (unit == "-") unit.clear();
  return {&quantity, unit, unit_problem(quantity, unit)};
}

std::vector<std::string> words_in(std::string text) {
  std::ranges::replace_if(text, [](char c) { return !is_letter(c) && !is_digit(c); }, ' ');
  std::vector<std::string> words;
  std::istringstream stream(text);
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

}  // namespace

QuantityNames::QuantityNames(const Schema& schema) {
  for (const Setting& row : schema.quantities()) {
    std::vector<std::string_view> spellings = row.aliases;
    spellings.insert(spellings.begin(), row.plain_name());
    for (const std::string_view name : spellings) {
      names_.emplace_back(name);
      exact_.emplace(name, &row);
      // In a system's own short names, letter case is all that tells one from another.
      if (row.is_given_by_set() && name.size() < 3) continue;
      const auto [entry, is_new] = loose_.emplace(loosely(name), &row);
      if (!is_new) entry->second = nullptr;
    }
  }
}

const Setting* QuantityNames::named(std::string_view name) const {
  const std::string plain = spelled_out(name);
  if (const auto found = exact_.find(plain); found != exact_.end()) return found->second;
  const auto found = loose_.find(loosely(plain));
  return found == loose_.end() ? nullptr : found->second;
}

Heading QuantityNames::read(std::string_view text) const {
  if (text.size() > longest_heading) return {};
  const std::string heading = tidied(text);
  if (const Setting* quantity = named(heading)) return {quantity};

  const std::size_t bracket = heading.find_first_of("([");
  if (bracket != std::string::npos && (heading.ends_with(')') || heading.ends_with(']'))) {
    if (const Setting* quantity = named(heading.substr(0, bracket))) {
      return with_unit(*quantity, heading.substr(bracket + 1, heading.size() - bracket - 2));
    }
  }
  for (std::size_t cut = 1; cut < heading.size(); ++cut) {
    if (std::string_view(" _/").find(heading[cut]) == std::string_view::npos) continue;
    const Setting* quantity = named(heading.substr(0, cut));
    // If any unit would do, `r_min` could be taken for minutes.
    if (quantity == nullptr || (quantity->takes_any_unit && heading[cut] != '/')) continue;
    Heading found = with_unit(*quantity, heading.substr(cut + 1));
    if (found.is_certain()) return found;
  }
  return {};
}

Heading QuantityNames::nearest(std::string_view text) const {
  if (text.size() > longest_heading) return {};
  const std::string heading = tidied(text);
  const std::string name = spelled_out(heading.substr(0, heading.find_first_of("([")));
  const auto doubted = [&](const Setting* quantity) {
    return Heading{quantity, "", fmt::format("did you mean {}?", quantity->plain_name())};
  };

  // A word of it is a name, as in `initial NAME` and `NAME0`. A short one counts only if it is
  // first.
  const std::vector<std::string> words = words_in(name);
  for (const std::string& word : words) {
    if (word.size() < 3 && &word != words.data()) continue;
    const Setting* quantity = named(word);
    if (quantity == nullptr && word.ends_with('0'))
      quantity = named(word.substr(0, word.size() - 1));
    if (quantity != nullptr) return doubted(quantity);
  }

  // Or it has a slip. Short words are often a letter apart, and so are some that end alike.
  const auto guess = closest(name, names_);
  if (!guess) return {};
  const std::string typed = lower_case(name);
  const std::string meant = lower_case(*guess);
  const bool looks_alike = typed.size() == meant.size() || typed.front() == meant.front();
  const bool is_a_slip = typed == meant || (typed.size() > 3 && looks_alike);
  return is_a_slip ? doubted(exact_.at(*guess)) : Heading{};
}

}  // namespace chaosmap::table
