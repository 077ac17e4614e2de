// The input is a recipe with a [system] table, or else a formula, which is then tried in each place
// where a system has one.

#include <string>
#include <vector>

#include "fuzz/fuzz.h"
#include "plan/map_plan.h"
#include "recipe/toml.h"
#include "support/schema.h"
#include "system/lagrangian/schema.h"

namespace chaosmap::fuzz {
namespace {

void check_recipe(const Recipe& recipe) {
  const std::string written = format_recipe(recipe);
  const Recipe copy = test::parse_toml(written, "written");
  require(*copy.schema()->table() == *recipe.schema()->table());
  require(copy.fingerprint() == recipe.fingerprint());
  require(format_recipe(copy) == written);

  // A plan derives the equations, records them, and follows a few starts to choose a step.
  const auto plan = unless_refused([&] { return draft_plan(recipe); });
  if (!plan) return;
  const std::string resolved = format_recipe(plan->recipe);
  require(format_recipe(draft_plan(test::parse_toml(resolved, "resolved")).recipe) == resolved);
}

void check_formula(const std::string& formula) {
  const SystemTable usual{.coordinates = {"x", "y"},
                          .angles = {"x", "y"},
                          .parameters = {{"a", "2"}, {"b", "a/3"}},
                          .let = {{"r", "a + sin(x)"}},
                          .lagrangian = "x_dot^2 + y_dot^2 + r_dot^2 + cos(y)"};
  std::vector<SystemTable> tables(5, usual);
  tables[0].lagrangian += " + " + formula;
  tables[1].forces = {{"x", formula}};
  tables[2].constraints = {formula};
  tables[3].events = {{"event", formula}};
  tables[4].parameters[1].formula = formula;
  for (const SystemTable& table : tables) {
    const auto schema = unless_refused([&] { return lagrangian::schema_for(table); });
    if (schema) check_recipe(Recipe(*schema).with("map", "outcome"));
  }

  static const SharedSchema schema = lagrangian::schema_for(usual);
  const auto given = unless_refused([&] { return Recipe(schema).with("set.x_dot", formula); });
  if (given) check_recipe(*given);
}

}  // namespace

void check(std::string_view input) {
  if (input.find('=') == std::string_view::npos) {
    check_formula(std::string(input));
    return;
  }
  const auto recipe = unless_refused([&] { return test::parse_toml(input, "system"); });
  if (recipe && recipe->schema()->table() != nullptr) check_recipe(*recipe);
}

}  // namespace chaosmap::fuzz
