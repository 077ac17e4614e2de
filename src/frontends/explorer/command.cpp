#include "frontends/explorer/command.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/digest.h"
#include "frontends/explorer/query.h"
#include "recipe/number.h"
#include "recipe/text.h"
#include "recipe/toml.h"

namespace chaosmap::explorer {
namespace {

std::string shell_word(const std::string& value) {
  const bool is_plain =
      !value.empty() &&
      value.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789+-.,:/") == std::string::npos;
  return is_plain ? value : fmt::format("'{}'", replace_all(value, "'", R"('\'')"));
}

/// A name or a path would bring settings of its own, which the address may have undone.
std::string system_flag(const Recipe& recipe) {
  const SystemTable* const table = recipe.schema()->table();
  return table != nullptr ? fmt::format(" --system {}", shell_word(format_system_table(*table)))
                          : "";
}

/// Whether a tour can go from one value of it to another.
bool may_change_on_tour(const Recipe& recipe, const Setting& setting) {
  if (setting.name == "shade" || recipe.is_formula(setting.name)) return false;
  if (setting.decides == Setting::Decides::picture || setting.name == "precision") return true;
  using enum Setting::Kind;
  return setting.kind != choice && setting.kind != text && setting.kind != boolean;
}

/// The view's shape, no larger than 1280 pixels a side, and even as a video's must be.
std::string film_size(Size size) {
  const double scale = std::min(1280.0 / std::max(size.width, size.height), 1.0);
  const auto even = [&](int side) { return 2 * std::max(std::lround(side * scale / 2), 1L); };
  return fmt::format("{}x{}", even(size.width), even(size.height));
}

}  // namespace

std::string command_of(const Recipe& recipe) {
  std::string command = "chaosmap render";
  for (const auto& [field, value] : fields_of(recipe)) {
    const Setting& setting = recipe.setting(setting_of(field));
    if (setting.is_given_by_set()) {
      command += fmt::format(" --set {}={}", setting.plain_name(), shell_word(value));
    } else if (setting.kind == Setting::Kind::boolean) {
      command += fmt::format(" --{}", field);
    } else {
      const bool looks_like_a_flag = setting.kind == Setting::Kind::text && value.starts_with('-');
      command += fmt::format(" --{}{}{}", field, looks_like_a_flag ? '=' : ' ', shell_word(value));
    }
  }
  return command + system_flag(recipe);
}

TourPart tour_part_of(const Recipe& recipe) {
  std::vector<std::string> settings;
  std::string fixed = recipe.schema()->system().identity;
  for (const auto& [field, value] : fields_of(recipe)) {
    const Setting& setting = recipe.setting(setting_of(field));
    // In a stop, a word of a title that has an = would begin another setting.
    if (field == "size" || recipe.ignores(setting.name) || value.find('=') != std::string::npos)
      continue;
    settings.push_back(fmt::format("{}={}", setting.name, value));
    if (!may_change_on_tour(recipe, setting)) fixed += settings.back();
  }
  return {fmt::format("chaosmap animate tour --size {}{}", film_size(recipe.size("size")),
                      system_flag(recipe)),
          shell_word(fmt::to_string(fmt::join(settings, " "))), digest_of(fixed)};
}

std::vector<std::string> shell_words(std::string_view command) {
  std::vector<std::string> words;
  bool is_in_word = false;
  char open_quote = 0;
  for (std::size_t i = 0; i < command.size(); ++i) {
    char letter = command[i];
    const bool escapes = letter == '\\' && open_quote != '\'' && i + 1 < command.size();
    if (escapes) letter = command[++i];
    const bool is_blank = letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
    if (is_blank && open_quote == 0) {  // Even after a \, which in a pasted command ends a line.
      is_in_word = false;
      continue;
    }
    if (!std::exchange(is_in_word, true)) words.emplace_back();
    if (!escapes && open_quote == 0 && (letter == '\'' || letter == '"')) {
      open_quote = letter;
    } else if (!escapes && letter == open_quote) {
      open_quote = 0;
    } else {
      words.back() += letter;
    }
  }
  if (open_quote != 0) throw BadValue("has a quote that is never closed");
  return words;
}

}  // namespace chaosmap::explorer
