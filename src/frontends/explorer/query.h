// Recipes as the fields of an address.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "frontends/explorer/exchange.h"
#include "recipe/recipe.h"

namespace chaosmap::explorer {

/// What the name of a field that changes a setting begins with.
inline constexpr std::string_view change_prefix = "set.";

/// A request takes its own fields out of the query. Those that are left are settings.
class Query {
 public:
  explicit Query(Fields fields) : fields_(std::move(fields)) {}

  const Fields& fields() const { return fields_; }
  void add(const Fields& more) { fields_.insert(fields_.end(), more.begin(), more.end()); }

  std::optional<std::string> take_if_there(std::string_view name);

  /// The text of a field that must be there. Throws BadInput.
  std::string take(std::string_view name);

  /// False if it is not there. Throws InvalidSetting.
  bool take_switch(std::string_view name);

  /// So many finite numbers with commas between, if the field is there. Throws InvalidSetting.
  std::optional<std::vector<double>> take_numbers(std::string_view name, int count);

  /// A point in shares of the view, from its left and bottom edges. Throws InvalidSetting.
  std::optional<Point> take_shares(std::string_view name);

  /// The fields whose names have this prefix, without it.
  Query take_all(std::string_view prefix);

  /// All that is left, as settings. Throws BadInput.
  Recipe take_recipe(const SharedSchema& schema);

 private:
  Fields fields_;
};

/// Decodes what follows the `?` of a URL.
Fields decode_query(const std::string& text);

/// A setting's name in an address. There `set.` marks a change, so a system's names have `system.`
/// before it.
std::string field_of(const Setting& setting);

/// The way back, for any text.
std::string_view setting_of(std::string_view field);

/// The settings that differ from the defaults or that `base` has, with any preset spelled out.
/// `map` is always among them, since an empty address stands for the settings that the explorer was
/// started with.
Fields fields_of(const Recipe& recipe, const Recipe& base);
inline Fields fields_of(const Recipe& recipe) { return fields_of(recipe, recipe.blank()); }

}  // namespace chaosmap::explorer
