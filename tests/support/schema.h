// Short ways for a test to use the built-in system's settings.
#pragma once

#include <string_view>

#include "recipe/toml.h"
#include "system/double_pendulum/schema.h"

namespace chaosmap::test {

inline const Schema& pendulum_schema() { return *double_pendulum_schema(); }

inline Recipe blank_recipe() { return Recipe(double_pendulum_schema()); }

inline Recipe parse_toml(std::string_view text, std::string_view origin) {
  return parse_recipe(text, origin, double_pendulum_schema());
}

}  // namespace chaosmap::test
