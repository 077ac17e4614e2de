#include "system/energy.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/errors.h"

namespace chaosmap {

std::vector<Setting> energy_settings(std::int32_t quantity, std::string_view unit,
                                     std::string_view usual_range, std::vector<Choice> rates) {
  const bool is_of_a_table = unit.empty();
  // clang-format off
  return {
    {.name = "energy", .limits = {-1e30, 1e30}, .is_optional = true, .unit = unit,
     .group = "Start", .help = "The start's energy, which one of the rates takes up",
     .takes_any_unit = is_of_a_table,
     .quantity = {quantity, Quantity::Role::energy, "E", is_of_a_table ? "energy" : "energy E (J)",
                  usual_range}},
    {.name = "solve", .kind = Setting::Kind::choice, .default_text = "auto",
     .choices = std::move(rates), .allows_auto = true, .is_optional = true,
     .group = "Start",
     .help = "The rate that takes up the energy; auto is the first that is not given or an axis",
     .exact_choices = is_of_a_table},
  };
  // clang-format on
}

const Setting& source_of(const Recipe& recipe, const RecipeUse& use, std::int32_t quantity) {
  const Setting* source = &recipe.schema()->quantity(quantity);
  for (const Setting& row : recipe.schema()->quantities()) {
    if (row.quantity.index != quantity) continue;
    if (use.varies(row.name)) return row;
    if (recipe.has(row.name)) source = &row;
  }
  return *source;
}

const Setting* solved_rate(const Recipe& recipe, const RecipeUse& use) {
  const auto is_given = [&](const Setting& row) {
    return recipe.has(row.name) || use.varies(row.name);
  };
  if (!is_given(recipe.setting("energy"))) {
    if (recipe.is_auto("solve")) return nullptr;
    throw InvalidSetting("solve", recipe.text("solve"), "has no energy to take up; give --energy");
  }

  const auto rows = recipe.schema()->quantities();
  if (recipe.is_auto("solve")) {
    for (const Setting& row : rows) {
      const bool is_rate = row.quantity.role == Quantity::Role::rate;
      if (is_rate && !is_given(source_of(recipe, use, row.quantity.index))) return &row;
    }
    throw BadInput(
        "energy needs a rate to take it up, but each rate or its momentum is given or varies; "
        "leave one out, or name one that is 0 with --solve");
  }

  const Setting& rate = *std::ranges::find(rows, recipe.text("solve"), &Setting::plain_name);
  const Setting& source = source_of(recipe, use, rate.quantity.index);
  // A map's recipe lists every rate, so a 0 gives way.
  if (use.varies(source.name) || recipe.text(source.name) != source.default_text) {
    throw InvalidSetting(
        "solve", rate.plain_name(),
        fmt::format("cannot take up the energy, as {} {}; name another rate", source.plain_name(),
                    use.varies(source.name) ? "varies" : "is given"));
  }
  return &rate;
}

}  // namespace chaosmap
