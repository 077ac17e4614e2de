#include <fmt/format.h>
#include <toml++/toml.h>

#include <sstream>
#include <utility>

#include "recipe/toml.h"

namespace chaosmap {
namespace {

bool is_toml_number(std::string_view text) {
  try {
    return toml::parse(fmt::format("value = {}", text))["value"].is_number();
  } catch (const toml::parse_error&) {
    return false;
  }
}

std::string format_line(const Setting& setting, std::string_view text) {
  if (setting.kind == Setting::Kind::boolean || is_toml_number(text)) {
    return fmt::format("{} = {}\n", setting.name, text);
  }
  // With no flags, a string is written on one line, in double quotes and in ASCII.
  const toml::value<std::string> value(text);
  std::ostringstream line;
  line << setting.name << " = " << toml::toml_formatter(value, toml::format_flags::none) << '\n';
  return line.str();
}

}  // namespace

std::string format_recipe(const Recipe& recipe) {
  std::string text = fmt::format("format = {}\n", recipe_format);
  std::string resolved;
  std::string_view group;
  for (const Setting& setting : recipe.settings()) {
    if (!recipe.applies(setting.name)) continue;
    if (std::exchange(group, setting.group) != setting.group)
      text += fmt::format("\n# {}\n", group);
    text += format_line(setting, recipe.text(setting.name));
    if (const auto value = recipe.resolved(setting.name)) resolved += format_line(setting, *value);
  }
  if (resolved.empty()) return text;
  return fmt::format(
      "{}\n"
      "# What auto became. It is worked out again if a setting that decides the values changes.\n"
      "[resolved]\n"
      "{}fingerprint = \"{}\"\n",
      text, resolved, recipe.fingerprint());
}

}  // namespace chaosmap
