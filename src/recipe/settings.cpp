#include "recipe/settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/unicode.h"
#include "recipe/palette_text.h"
#include "recipe/text.h"
#include "recipe/values.h"

namespace chaosmap {
namespace {

using Kind = Setting::Kind;

void check_limits(const Setting& setting, std::initializer_list<double> numbers) {
  const Limits& limits = setting.limits;
  for (const double number : numbers) {
    if (number >= limits.least && number <= limits.most) continue;
    if (number == 0 && limits.or_zero) continue;
    std::string way_out(number == 0 ? setting.if_zero : setting.if_negative);
    if (number > 0 || way_out.empty()) {
      way_out = fmt::format("the default is {}", setting.default_text);
    }
    throw BadValue(fmt::format("must be {}{}from {:g} to {:g}; {}", limits.or_zero ? "0 or " : "",
                               limits.least > 0 && number <= 0 ? "positive, " : "", limits.least,
                               limits.most, way_out));
  }
}

/// As in `a, b or c`.
std::string one_of(std::span<const std::string> words) {
  if (words.size() == 1) return words.front();
  return fmt::format("{} or {}", fmt::join(words.first(words.size() - 1), ", "), words.back());
}

std::string canonical_choice(const Setting& setting, std::string_view word) {
  if (setting.choices.empty()) throw BadValue("this system has none");
  if (std::ranges::count(setting.choices, word, &Choice::name) > 0) return std::string(word);
  const auto matches = [&, key = normalized_key(word)](std::string_view name) {
    return setting.exact_choices ? name == word : normalized_key(name) == key;
  };
  std::vector<std::string> names;
  if (setting.allows_auto) names.emplace_back("auto");
  for (const auto& [name, aliases] : setting.choices) {
    if (matches(name) || std::ranges::any_of(aliases, matches)) return std::string(name);
    names.emplace_back(name);
  }
  const auto guess = closest(word, names);
  throw BadValue(fmt::format("must be {}{}", one_of(names),
                             guess ? fmt::format("; did you mean {}?", *guess) : ""));
}

std::string canonical_palette(const Setting& setting, std::string_view typed) {
  const PaletteText text(typed);
  if (text.form != PaletteForm::name) return canonical_colors(text);
  try {
    return canonical_choice(setting, text.body).append(text.is_reversed ? reversed_suffix : "");
  } catch (const BadValue& error) {
    if (std::string_view(error.what()).ends_with('?')) throw;
    throw BadValue(fmt::format("{}; or a file, or a list in quotes such as \"#000000,#c82800\"",
                               error.what()));
  }
}

std::string canonical_size(Size size) {
  if (size.width == size.height) return std::to_string(size.width);
  return fmt::format("{}x{}", size.width, size.height);
}

/// Only for text that has been parsed: dropping the space from `1 2` would make it a number.
std::string compact(const Setting& setting, std::string_view text) {
  std::string result = lower_case(
      fmt::to_string(fmt::join(numbers_in(text), setting.kind == Kind::range ? ":" : ",")));
  std::erase_if(result, [](char c) { return c == ' ' || c == '\r' || c == '\n'; });
  return result;
}

/// The units come first, since a number of the wrong kind is often past the limits too.
void check_numbers(const Setting& setting, std::string_view text,
                   std::initializer_list<double> numbers) {
  for (const std::string_view number : numbers_in(text)) {
    if (setting.on_an_axis || setting.takes_any_unit) break;
    check_kind(parse_number_form(number).measured_in, setting.unit);
  }
  check_limits(setting, numbers);
}

/// The text keeps its letter case, which tells mega from milli.
std::string canonical(const Setting& setting, const std::string& text) {
  if (setting.is_formula(text)) return replace_all(replace_all(text, "\r", ""), "\n", " ");
  if (setting.allows_auto && lower_case(text) == "auto") return "auto";
  const bool is_word = std::ranges::count(setting.choices, lower_case(text), &Choice::name) > 0;
  if (is_word && !setting.lists_choices()) return lower_case(text);
  if (text.find('%') != std::string::npos && !setting.allows_percent) {
    throw BadValue(fmt::format("cannot be a percentage; expected {}", placeholder(setting)));
  }
  switch (setting.kind) {
    case Kind::text: return text;
    case Kind::choice: return canonical_choice(setting, text);
    case Kind::color: return format_color(parse_color(text));
    case Kind::palette: return canonical_palette(setting, text);
    case Kind::boolean: return parse_boolean(text) ? "true" : "false";
    case Kind::size: return canonical_size(parse_size(text));
    case Kind::integer: {
      const std::int64_t integer = parse_integer(text);
      check_limits(setting, {static_cast<double>(integer)});
      return std::to_string(integer);
    }
    case Kind::number: check_numbers(setting, text, {parse_number(text)}); break;
    case Kind::range: {
      const auto [lo, hi] = setting.wide ? parse_rounded_range(text) : parse_range(text);
      check_numbers(setting, text, {lo, hi});
      break;
    }
    case Kind::point: {
      const auto [x, y] = parse_point(text);
      check_numbers(setting, text, {x, y});
      break;
    }
  }
  return compact(setting, text);
}

/// One line, as it was typed. What it means is checked where it is used.
std::string canonical_text(const Setting& setting, std::string_view text) {
  constexpr std::size_t most_bytes = 20'000;
  if (text.size() > most_bytes) throw BadValue(fmt::format("is longer than {} bytes", most_bytes));
  std::string spaced = to_utf8(text, "UTF-8");  // One stray byte would spoil a whole recipe.
  std::ranges::replace_if(spaced, [](unsigned char c) { return c < ' '; }, ' ');
  const std::string line(trim(spaced));
  if (line.empty()) throw BadValue("is empty; leave it out");
  return setting.allows_auto && lower_case(line) == "auto" ? "auto" : line;
}

std::string advice_for(const Setting& setting, const BadValue& error) {
  const std::string_view units =
      setting.on_an_axis ? "a unit of its axis, such as deg" : usual_units(setting.unit);
  if (units.empty() || dynamic_cast<const NotANumber*>(&error) == nullptr) return error.what();
  return fmt::format("{}, alone or followed by {}", error.what(), units);
}

std::string value_placeholder(const Setting& setting) {
  if (!setting.placeholder.empty()) return std::string(setting.placeholder);
  switch (setting.kind) {
    case Kind::number: return "NUMBER";
    case Kind::integer: return "N";
    case Kind::boolean: return "true|false";
    case Kind::range: return "LO:HI";
    case Kind::point: return "X,Y";
    case Kind::size: return "N|WxH";
    case Kind::text: return "TEXT";
    case Kind::color: return "COLOR";
    case Kind::palette: return "NAME|LIST|FILE";
    case Kind::choice: break;
  }
  std::vector<std::string_view> names(setting.choices.size());
  std::ranges::transform(setting.choices, names.begin(), &Choice::name);
  return fmt::to_string(fmt::join(names, "|"));
}

/// What it takes in place of a value of its kind.
std::vector<std::string> words_of(const Setting& setting) {
  std::vector<std::string> words;
  if (setting.allows_auto) words.emplace_back("auto");
  if (setting.lists_choices()) return words;
  for (const Choice& choice : setting.choices) words.emplace_back(choice.name);
  return words;
}

}  // namespace

bool are_alternatives(const Setting& a, const Setting& b) {
  return std::ranges::count(a.instead_of, b.name) + std::ranges::count(b.instead_of, a.name) > 0;
}

std::string placeholder(const Setting& setting) {
  std::string words;
  for (const std::string& word : words_of(setting)) words += word + "|";
  return words + value_placeholder(setting);
}

std::string flag_text(std::string_view name, std::string_view value) {
  if (!name.starts_with(set_prefix)) return fmt::format("--{} {}", name, value);
  return fmt::format("--set {}={}", name.substr(set_prefix.size()), value);
}

std::string canonical_value(const Setting& setting, std::string_view text) {
  try {
    if (setting.kind == Kind::text) return canonical_text(setting, text);
    return canonical(setting, in_ascii(text));
  } catch (const BadValue& error) {
    const auto guess = setting.lists_choices() ? std::nullopt : closest(text, words_of(setting));
    throw InvalidSetting(
        setting.name, text,
        guess ? fmt::format("did you mean {}?", *guess) : advice_for(setting, error));
  }
}

}  // namespace chaosmap
