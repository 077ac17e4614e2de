// Maps of any system, in stores that a test makes.
#pragma once

#include <filesystem>
#include <string>

#include "output/recipe_file.h"
#include "support/renders.h"

namespace chaosmap::test {

/// As `recipe_of`, but the first word may be "system=NAME".
inline Recipe any_recipe_of(const std::string& settings) {
  if (!settings.starts_with("system=")) return recipe_of(settings);
  const std::size_t name = settings.find('=') + 1;
  const std::size_t end = settings.find(' ');
  Recipe recipe = load_system(settings.substr(name, end - name), double_pendulum_schema());
  recipe.override_with(recipe_of(settings.substr(end), recipe.schema()));
  return recipe;
}

inline void render_data(const std::string& settings, const std::filesystem::path& data) {
  Progress progress;
  Render(any_recipe_of(settings), {.data = data}).run(cpu_processor(), progress);
}

inline Map read_map(const BandSource& source) {
  Map map;
  Progress progress;
  source.read(progress, [&](const Band& band) { map.append(band); });
  return map;
}

inline BandSource source_of_store(const std::filesystem::path& store) {
  return open_source(store, std::nullopt, double_pendulum_schema());
}

inline void expect_same_map(const Map& actual, const Map& expected) {
  EXPECT_TRUE(same_bits(actual.values, expected.values));
  EXPECT_EQ(actual.status, expected.status);
  EXPECT_EQ(actual.confirmed, expected.confirmed);
}

}  // namespace chaosmap::test
