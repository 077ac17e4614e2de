#include "frontends/request.h"

#include <string>

#include "graphics/palette_files/palette_file.h"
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
  if (name == "system") {
    use_recipe(load_system(value, base.schema()));
    has_system = true;
  } else if (name == "recipe") {
    const bool is_a_path = value.find('\n') == std::string_view::npos;
    use_recipe(is_a_path ? load_recipe(value, base.schema())
                         : parse_recipe(value, "recipe", base.schema()));
    warnings = recipe_warnings(base, std::string(value));
  } else if (name == "palette") {
    overrides.set(key, with_palette_file_read(value));
  } else {
    overrides.set(key, value);
  }
}

void Request::use_recipe(const Recipe& recipe) {
  if (has_system) {
    base.override_with(recipe);
  } else {
    base = recipe;
  }
  overrides = base.blank();
}

Recipe Request::recipe() const {
  Recipe recipe = base;
  recipe.override_with(overrides);
  return recipe;
}

}  // namespace chaosmap
