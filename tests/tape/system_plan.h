#pragma once

#include <sstream>
#include <string>

#include "plan/map_plan.h"
#include "recipe/toml.h"
#include "system/lagrangian/gallery.h"
#include "system/lagrangian/schema.h"

namespace chaosmap::test {

/// For a system of the gallery, with settings such as "map=flip precision=f32".
inline MapPlan gallery_plan(const std::string& name, const std::string& settings) {
  // Any system's schema serves to read another's table.
  const SharedSchema reader =
      lagrangian::schema_for({.coordinates = {"q"}, .lagrangian = "q_dot^2"});
  Recipe recipe = parse_recipe(lagrangian::gallery_text(name), name, reader);
  std::istringstream words(settings);
  for (std::string word; words >> word;) {
    const std::size_t equals = word.find('=');
    recipe = recipe.with(word.substr(0, equals), word.substr(equals + 1));
  }
  return draft_plan(recipe);
}

}  // namespace chaosmap::test
