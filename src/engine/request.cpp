#include "engine/request.h"

#include <string>

#include "engine/recipe_file.h"
#include "recipe/text.h"

namespace chaosmap {

void Request::set(std::string_view key, std::string_view value) {
  const std::string name = plain_key(key);
  if (name == "recipe") {
    base = load_recipe(value);
  } else if (name == "backend") {
    processor.backend = value;
  } else if (name == "devices") {
    processor.devices = value;
  } else if (name == "threads") {
    processor.threads = value;
  } else if (name == "isa") {
    processor.isa = value;
  } else {
    overrides.set(key, value);
  }
}

Recipe Request::recipe() const {
  Recipe recipe = base;
  recipe.override_with(overrides);
  return recipe;
}

}  // namespace chaosmap
