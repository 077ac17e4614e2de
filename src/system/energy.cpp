#include "system/energy.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string>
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

  // A map's stored recipe lists every rate, so one that is given as its default may be solved for.
  const auto gives_way = [&](const Setting& row) {
    return !use.varies(row.name) && recipe.text(row.name) == row.default_text;
  };
  const auto rows = recipe.schema()->quantities();
  if (recipe.is_auto("solve")) {
    std::vector<std::string> reasons;
    std::string way_out = "leave one out, or choose other axes with --x and --y";
    for (const Setting& row : rows) {
      if (row.quantity.role != Quantity::Role::rate || !row.instead_of.empty()) continue;
      const Setting& source = source_of(recipe, use, row.quantity.index);
      if (!is_given(source)) return &row;
      reasons.push_back(fmt::format("{} {}", source.plain_name(),
                                    use.varies(source.name) ? "varies" : "is given"));
      if (gives_way(source) && !way_out.starts_with("give")) {
        way_out = fmt::format("give --solve {}", row.plain_name());
      }
    }
    throw BadInput(fmt::format("energy needs a rate to take it up, but {}; {}",
                               fmt::join(reasons, " and "), way_out));
  }

  const Setting& rate = *std::ranges::find(rows, recipe.text("solve"), &Setting::plain_name);
  const Setting& source = source_of(recipe, use, rate.quantity.index);
  if (!gives_way(source)) {
    throw InvalidSetting(
        "solve", rate.plain_name(),
        fmt::format("cannot take up the energy, as {} {}; name another rate", source.plain_name(),
                    use.varies(source.name) ? "varies" : "is given"));
  }
  return &rate;
}

}  // namespace chaosmap
