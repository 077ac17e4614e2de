#include "frontends/explorer/query.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "output/style.h"
#include "recipe/number.h"
#include "recipe/toml.h"

namespace chaosmap::explorer {
namespace {

constexpr std::string_view system_prefix = "system.";

bool belongs_in_address(const Recipe& recipe, const Setting& setting) {
  if (!recipe.applies(setting.name)) return false;
  // Some settings change the recipe merely by being given, even at their default.
  const std::string_view base = setting.adds_to;
  const bool adds_to_something =
      !base.empty() && (!recipe.applies(base) || recipe.text(base) != "0");
  const bool matters_at_default = !setting.instead_of.empty() || setting.wide || adds_to_something;
  return setting.name == "map" || recipe.text(setting.name) != setting.default_text ||
         (matters_at_default && recipe.has(setting.name));
}

std::string shell_word(const std::string& value) {
  if (value.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789+-.,:/") == std::string::npos)
    return value;
  std::string word = "'";
  for (const char letter : value) word += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return word + "'";
}

std::string_view setting_of(std::string_view field) {
  if (!field.starts_with(system_prefix)) return field;
  const std::string_view name = field.substr(system_prefix.size());
  return name.starts_with(set_prefix) ? name : field;
}

}  // namespace

std::optional<std::string> Query::take_if_there(std::string_view name) {
  const auto field = std::ranges::find(fields_, name, &Fields::value_type::first);
  if (field == fields_.end()) return std::nullopt;
  std::string value = std::move(field->second);
  fields_.erase(field);
  return value;
}

std::string Query::take(std::string_view name) {
  if (auto value = take_if_there(name)) return *value;
  throw BadInput(fmt::format("the request lacks {}", name));
}

std::optional<std::vector<double>> Query::take_numbers(std::string_view name, int count) {
  const std::optional<std::string> text = take_if_there(name);
  if (!text) return std::nullopt;
  if (std::ranges::count(*text, ',') != count - 1) {
    throw InvalidSetting(name, *text, fmt::format("must be {} numbers with commas between", count));
  }
  std::vector<double> numbers(count);
  std::string_view rest = *text;
  for (double& number : numbers) {
    const std::string_view part = rest.substr(0, rest.find(','));
    rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    try {
      number = parse_number(part);
    } catch (const BadValue& error) {
      throw InvalidSetting(name, *text, error.what());
    }
  }
  return numbers;
}

Recipe Query::take_recipe(const SharedSchema& schema, std::string_view prefix) {
  const auto is_taken = [&](const auto& field) { return field.first.starts_with(prefix); };
  Recipe recipe(schema);
  for (const auto& field : fields_) {
    if (is_taken(field)) recipe.set(setting_of(field.first.substr(prefix.size())), field.second);
  }
  std::erase_if(fields_, is_taken);
  return recipe;
}

std::string field_of(const Setting& setting) {
  return fmt::format("{}{}", setting.is_given_by_set() ? system_prefix : "", setting.name);
}

Fields address_of(const Recipe& recipe) {
  Fields fields;
  for (const Setting& setting : recipe.settings()) {
    if (belongs_in_address(recipe, setting)) {
      fields.emplace_back(field_of(setting), recipe.text(setting.name));
    }
  }
  return fields;
}

Fields faithful_address_of(const Recipe& recipe) {
  Fields fields = address_of(recipe);
  const MapPlan afresh = resolved_plan(Query(fields).take_recipe(recipe.schema()));
  for (const Setting& setting : recipe.settings()) {
    const std::optional<std::string> then = recipe.resolved(setting.name);
    if (then && then != afresh.recipe.resolved(setting.name)) {
      fields.emplace_back(setting.name, *then);
    }
  }
  return fields;
}

std::string command_of(const Recipe& recipe) {
  std::string command = "chaosmap render";
  for (const auto& [field, value] : address_of(recipe)) {
    const Setting& setting = recipe.setting(setting_of(field));
    if (setting.is_given_by_set()) {
      command += fmt::format(" --set {}={}", setting.plain_name(), shell_word(value));
    } else if (setting.kind == Setting::Kind::boolean) {
      command += fmt::format(" --{}", field);
    } else {
      command += fmt::format(" --{} {}", field, shell_word(value));
    }
  }
  // A name or a path would bring settings of its own, which the address may have undone.
  if (const SystemTable* table = recipe.schema()->table()) {
    command += " --system " + shell_word(format_system_table(*table));
  }
  return command;
}

}  // namespace chaosmap::explorer
