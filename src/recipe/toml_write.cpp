#include <fmt/format.h>
#include <toml++/toml.h>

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

/// Canonical text has nothing in it that needs escaping.
std::string format_line(const Setting& setting, std::string_view text) {
  const bool bare = setting.kind == Setting::Kind::boolean || is_toml_number(text);
  return fmt::format("{0} = {1}{2}{1}\n", setting.name, bare ? "" : "\"", text);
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
