#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>
#include <utility>
#include <vector>

#include "recipe/text.h"
#include "recipe/toml.h"

namespace chaosmap {
namespace {

bool is_toml_number(std::string_view text) {
  if (text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return false;
  try {
    return toml::parse(fmt::format("value = {}", text))["value"].is_number();
  } catch (const toml::parse_error&) {
    return false;
  }
}

std::string toml_string(const std::string& text) {
  // With no flags, a string is written on one line, in double quotes and in ASCII.
  const toml::value<std::string> value(text);
  std::ostringstream quoted;
  quoted << toml::toml_formatter(value, toml::format_flags::none);
  return quoted.str();
}

std::string toml_value(const std::string& text) {
  return is_toml_number(text) ? text : toml_string(text);
}

std::string format_line(const Setting& setting, const std::string& text) {
  return fmt::format("{} = {}\n", setting.plain_name(),
                     setting.kind == Setting::Kind::boolean ? text : toml_value(text));
}

/// Nothing for an empty list. A long one has a line for each item.
std::string format_list(std::string_view key, const auto& items, auto format_item) {
  if (items.empty()) return "";
  std::vector<std::string> texts(items.size());
  std::ranges::transform(items, texts.begin(), format_item);
  std::string line = fmt::format("{} = [{}]\n", key, fmt::join(texts, ", "));
  if (line.size() <= 100) return line;
  return fmt::format("{} = [\n  {},\n]\n", key, fmt::join(texts, ",\n  "));
}

std::string format_subtable(std::string_view key, const std::vector<SystemTable::Entry>& entries) {
  std::string text = entries.empty() ? "" : fmt::format("\n[system.{}]\n", key);
  for (const auto& [name, formula] : entries) {
    const auto is_bare = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
    const bool needs_quotes = name.empty() || !std::ranges::all_of(name, is_bare);
    text += fmt::format("{} = {}\n", needs_quotes ? toml_string(name) : name, toml_value(formula));
  }
  return text;
}

}  // namespace

std::string format_system_table(const SystemTable& table) {
  const auto line = [](std::string_view key, const std::optional<std::string>& value) {
    return value ? fmt::format("{} = {}\n", key, toml_string(*value)) : "";
  };
  const auto event = [](const SystemTable::Entry& entry) {
    return fmt::format("{{ name = {}, when = {} }}", toml_string(entry.name),
                       toml_string(entry.formula));
  };
  const auto point = [](const SystemTable::DrawnPoint& drawn) {
    return fmt::format("[{}, {}]", toml_string(drawn.x), toml_string(drawn.y));
  };
  std::string text = "[system]\n";
  if (!table.name.empty()) text += line("name", table.name);
  text += format_list("coordinates", table.coordinates, toml_string);
  text += format_list("angles", table.angles, toml_string);
  text += line("lagrangian", table.lagrangian);
  text += line("dissipation", table.dissipation);
  text += format_list("constraints", table.constraints, toml_string);
  text += format_list("events", table.events, event);
  text += line("period", table.period);
  text += format_list("draw", table.draw, point);
  text += format_subtable("parameters", table.parameters);
  text += format_subtable("let", table.let);
  return text + format_subtable("forces", table.forces);
}

std::string format_recipe(const Recipe& recipe) {
  std::string text = fmt::format("format = {}\n", recipe_format);
  std::string values;
  std::string resolved;
  std::string_view group;
  for (const Setting& setting : recipe.settings()) {
    if (setting.is_given_by_set()) {
      // One that is on an axis is kept too, as a trace starts from it.
      if (recipe.has(setting.name)) values += format_line(setting, recipe.text(setting.name));
      continue;
    }
    if (!recipe.applies(setting.name)) continue;
    if (std::exchange(group, setting.group) != setting.group)
      text += fmt::format("\n# {}\n", group);
    text += format_line(setting, recipe.text(setting.name));
    if (const auto value = recipe.resolved(setting.name)) resolved += format_line(setting, *value);
  }
  if (const SystemTable* table = recipe.schema()->table())
    text += "\n" + format_system_table(*table);
  if (!values.empty()) text += "\n[set]\n" + values;
  if (resolved.empty()) return text;
  return fmt::format(
      "{}\n"
      "# What auto became. It is worked out again if a setting that decides the values changes.\n"
      "[resolved]\n"
      "{}fingerprint = \"{}\"\n",
      text, resolved, recipe.fingerprint());
}

}  // namespace chaosmap
