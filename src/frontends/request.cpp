#include "frontends/request.h"

#include <string>

#include "output/recipe_file.h"
#include "recipe/text.h"
#include "recipe/toml.h"

namespace chaosmap {

void Request::set(std::string_view key, std::string_view value) {
  const std::string name = normalized_key(key);
  for (const ProcessorOption& option : processor_options) {
    if (name != option.name) continue;
    processor.*option.member = value;
    return;
  }
  if (name != "recipe") {
    overrides.set(key, value);
    return;
  }
  const bool is_a_path = value.find('\n') == std::string_view::npos;
  base =
      is_a_path ? load_recipe(value, base.schema()) : parse_recipe(value, "recipe", base.schema());
  warnings = recipe_warnings(base, std::string(value));
}

Recipe Request::recipe() const {
  Recipe recipe = base;
  recipe.override_with(overrides);
  return recipe;
}

}  // namespace chaosmap
