// Recipes as the fields of an address.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "frontends/explorer/exchange.h"
#include "recipe/recipe.h"

namespace chaosmap::explorer {

/// A request takes its own fields out of the query. Those that are left are settings.
class Query {
 public:
  explicit Query(Fields fields) : fields_(std::move(fields)) {}

  bool is_empty() const { return fields_.empty(); }

  /// So many finite numbers with commas between, if the field is there. Throws InvalidSetting.
  std::optional<std::vector<double>> take_numbers(std::string_view name, int count);

  /// The text of a field that must be there. Throws BadInput.
  std::string take(std::string_view name);

  /// The settings whose names have this prefix. Throws BadInput.
  Recipe take_recipe(const SharedSchema& schema, std::string_view prefix = "");

 private:
  std::optional<std::string> take_if_there(std::string_view name);

  Fields fields_;
};

/// A setting's name in an address. There `set.` marks a change, so a system's names have `system.`
/// before it.
std::string field_of(const Setting& setting);

/// The settings that differ from the defaults, with any preset spelled out. `map` is always among
/// them, since an empty address stands for the settings that the explorer was started with.
Fields address_of(const Recipe& recipe);

/// The same for a recipe from a file. Where `auto` was once resolved otherwise than it would be
/// now, the address holds what it became.
Fields faithful_address_of(const Recipe& recipe);

/// The shell command that renders the recipe.
std::string command_of(const Recipe& recipe);

}  // namespace chaosmap::explorer
