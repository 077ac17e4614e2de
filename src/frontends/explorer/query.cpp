#include "frontends/explorer/query.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <httplib.h>

#include <algorithm>

#include "base/errors.h"
#include "recipe/number.h"

namespace chaosmap::explorer {
namespace {

constexpr std::string_view system_prefix = "system.";

bool belongs_in_address(const Recipe& recipe, const Setting& setting) {
  // Some settings change the recipe merely by being given, even at their default.
  const std::string_view base = setting.adds_to;
  const bool adds_to_something =
      !base.empty() && (!recipe.applies(base) || recipe.text(base) != "0");
  const bool matters_at_default = !setting.instead_of.empty() || setting.wide || adds_to_something;
  return setting.name == "map" || recipe.text(setting.name) != setting.default_text ||
         (matters_at_default && recipe.has(setting.name));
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

bool Query::take_switch(std::string_view name) {
  const std::string text = take_if_there(name).value_or("false");
  return canonical_value({.name = name, .kind = Setting::Kind::boolean}, text) == "true";
}

std::optional<Point> Query::take_shares(std::string_view name) {
  const auto numbers = take_numbers(name, 2);
  if (!numbers) return std::nullopt;
  if (std::ranges::any_of(*numbers, [](double share) { return share < 0 || share > 1; })) {
    throw InvalidSetting(name, fmt::to_string(fmt::join(*numbers, ",")),
                         "must be two shares of the view, each from 0 to 1");
  }
  return Point{numbers->front(), numbers->back()};
}

Query Query::take_all(std::string_view prefix) {
  Fields taken;
  for (const auto& [name, value] : fields_) {
    if (name.starts_with(prefix)) taken.emplace_back(name.substr(prefix.size()), value);
  }
  std::erase_if(fields_, [&](const auto& field) { return field.first.starts_with(prefix); });
  return Query(std::move(taken));
}

Recipe Query::take_recipe(const SharedSchema& schema) {
  Recipe recipe(schema);
  for (const auto& [name, value] : std::exchange(fields_, {})) recipe.set(setting_of(name), value);
  return recipe;
}

Fields decode_query(const std::string& text) {
  httplib::Params fields;
  httplib::detail::parse_query_text(text, fields);
  return {fields.begin(), fields.end()};
}

std::string field_of(const Setting& setting) {
  return fmt::format("{}{}", setting.is_given_by_set() ? system_prefix : "", setting.name);
}

std::string_view setting_of(std::string_view field) {
  if (!field.starts_with(system_prefix)) return field;
  const std::string_view name = field.substr(system_prefix.size());
  return name.starts_with(set_prefix) ? name : field;
}

Fields fields_of(const Recipe& recipe, const Recipe& base) {
  Fields fields;
  for (const Setting& setting : recipe.settings()) {
    if (!recipe.applies(setting.name)) continue;
    if (base.has(setting.name) || belongs_in_address(recipe, setting)) {
      fields.emplace_back(field_of(setting), recipe.text(setting.name));
    }
  }
  return fields;
}

}  // namespace chaosmap::explorer
