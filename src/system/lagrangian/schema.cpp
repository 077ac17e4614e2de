#include "system/lagrangian/schema.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <iterator>
#include <memory>
#include <string>
#include <utility>

#include "base/digest.h"
#include "recipe/number.h"
#include "recipe/text.h"
#include "recipe/toml.h"
#include "system/energy.h"
#include "system/lagrangian/lagrangian_system.h"

namespace chaosmap::lagrangian {

namespace {

/// No coordinate can have this name.
constexpr std::string_view any_angle = "any-angle";

/// A definition, and the text that its settings point to.
struct Declared {
  Definition definition;
  std::deque<std::string> texts;

  std::string_view keep(std::string text) { return texts.emplace_back(std::move(text)); }
};

/// Whether the text is a formula rather than a number. `pi/2` could be either, and counts as a
/// number. So does `2m`, since a formula has no implied products.
bool reads_as_formula(const Definition& definition, std::string_view name, std::string_view text) {
  // Numbers ignore letter case, but a parameter may be called PI.
  const auto names_a_parameter = [&] {
    const auto is_parameter = [&](const Token& token) {
      const auto meaning = definition.meaning_of(token.name);
      return meaning && meaning->kind == Meaning::Kind::parameter;
    };
    try {
      return std::ranges::any_of(Formula(std::string(text), "").tokens(), is_parameter);
    } catch (const BadInput&) {
      return false;
    }
  };
  try {
    parse_number_form(text);
    if (!names_a_parameter()) return false;
  } catch (const NotANumber&) {  // NOLINT(bugprone-empty-catch): then it must be a formula.
  }
  definition.parse_value(std::string(text), std::string(name));
  return true;
}

/// An interesting range for an axis that is given none: from half a positive default to twice it.
std::string usual_range_of(const Setting& row) {
  if (row.is_angle()) return "-pi:pi";
  if (row.quantity.role != Quantity::Role::parameter) return row.unit.empty() ? "-2:2" : "-12:12";
  try {
    const double usual = parse_number(row.default_text);
    if (usual > 1e-30 && usual < 1e8) return fmt::format("{:.3g}:{:.3g}", usual / 2, usual * 2);
  } catch (const BadValue&) {  // NOLINT(bugprone-empty-catch): a formula says nothing of its size.
  }
  return "0:1";
}

/// Completes a row whose name is still the plain one. Only angles and their rates have known units.
Setting quantity_row(Declared& declared, Setting row) {
  const std::string name(row.name);
  row.name = declared.keep(fmt::format("{}{}", set_prefix, name));
  row.group = row.quantity.role == Quantity::Role::parameter ? "Parameters" : "Start";
  row.takes_any_unit = row.unit.empty();
  if (!row.unit.empty()) row.limits = coordinate_limits;
  row.quantity.symbol = row.plain_name();
  row.quantity.title =
      row.unit.empty() ? row.plain_name() : declared.keep(fmt::format("{} ({})", name, row.unit));
  row.quantity.usual_range = declared.keep(usual_range_of(row));
  row.reads_as_formula = [&definition = declared.definition,
                          name = row.name](std::string_view text) {
    return reads_as_formula(definition, name, text);
  };
  return row;
}

Setting flip_row(const Definition& definition) {
  Setting row{.name = "flip",
              .kind = Setting::Kind::choice,
              .default_text = any_angle,
              .choices = {{any_angle, {"any", "either"}}},
              .group = "Map",
              .help = "Which angle must pass an odd multiple of pi",
              .exact_choices = true};
  for (std::int32_t i = 0; i < definition.count(); ++i) {
    if (definition.is_angle[i]) row.choices.push_back({definition.table.coordinates[i]});
  }
  return row;
}

std::vector<Setting> settings_of(Declared& declared) {
  using enum Quantity::Role;
  const Definition& definition = declared.definition;
  const std::int32_t count = definition.count();
  std::vector<Setting> rows{flip_row(definition)};
  const auto add = [&](Setting row) { rows.push_back(quantity_row(declared, std::move(row))); };

  for (std::int32_t i = 2 * count; const auto& [name, text] : definition.table.parameters) {
    add({.name = name,
         .default_text = trim(text),
         .help = "A parameter",
         .quantity = {i++, parameter}});
  }
  for (std::int32_t i = 0; i < count; ++i) {
    const bool is_angle = definition.is_angle[i];
    add({.name = definition.table.coordinates[i],
         .default_text = "0",
         .unit = is_angle ? "rad" : "",
         .help = is_angle ? "An angle" : "A coordinate",
         .quantity = {i, is_angle ? angle : position}});
  }
  std::vector<Choice> rates;
  for (std::int32_t i = 0; i < count; ++i) {
    const std::string& name = definition.table.coordinates[i];
    add({.name = name + "_dot",
         .default_text = "0",
         .unit = definition.is_angle[i] ? "rad/s" : "",
         .help = "Rate of " + name,
         .quantity = {count + i, rate}});
    rates.push_back({rows.back().plain_name()});
    add({.name = "p_" + name,
         .default_text = "0",
         .instead_of = {rows.back().name},
         .help = fmt::format("Momentum conjugate to {}, instead of its rate", name),
         .quantity = {count + i, rate}});
  }
  std::ranges::move(energy_settings(definition.quantities(), "", "0:1", rates),
                    std::back_inserter(rows));
  return rows;
}

/// The first is the default.
std::vector<MapKind> maps_of(const SystemTable& table) {
  using enum MapKind;
  std::vector<MapKind> maps;
  if (!table.angles.empty()) maps.push_back(flip);
  if (!table.events.empty()) maps.push_back(event);
  if (!maps.empty()) maps.push_back(outcome);
  maps.insert(maps.end(),
              {lyapunov, divergence, separation, energy_error, value, state, sali, megno, basin});
  return maps;
}

Given given_by(const Recipe& recipe, const Scope& scope, const Definition& definition) {
  const RecipeUse& use = scope.use;
  Given given;
  add_map_settings(given, recipe, scope.map, definition);
  for (std::int32_t i = 0; i < definition.quantities(); ++i) {
    const Setting& row = source_of(recipe, use, i);
    std::optional<Formula>& formula = given.formulas.emplace_back();
    if (!use.varies(row.name) && recipe.is_formula(row.name)) {
      formula = recipe.has(row.name)
                    ? definition.parse_value(recipe.text(row.name), std::string(row.name))
                    : definition.defaults[i - 2 * definition.count()];
    }
    if (row.quantity.role == Quantity::Role::rate) {
      given.is_momentum.push_back(!row.instead_of.empty());
    }
  }
  if (const auto angle = definition.meaning_of(recipe.text("flip"))) given.flip = angle->index;
  if (const Setting* rate = solved_rate(recipe, use)) {
    given.solved = rate->quantity.index - definition.count();
    given.is_momentum[*given.solved] = false;
  }
  return given;
}

}  // namespace

SharedSchema schema_for(SystemTable table) {
  const auto declared = std::make_shared<Declared>(Declared{Definition(std::move(table)), {}});
  const std::shared_ptr<const Definition> definition(declared, &declared->definition);
  return std::make_shared<Schema>(SystemDeclaration{
      .identity = fmt::format("lagrangian {} {}", compiler_version,
                              digest_of(format_system_table(definition->table))),
      .settings = settings_of(*declared),
      .maps = maps_of(definition->table),
      .make =
          [definition](const Recipe& recipe, const Scope& scope) {
            return make_system(definition, given_by(recipe, scope, *definition), scope);
          },
      .table = {definition, &definition->table},
      .schema_for = schema_for});
}

}  // namespace chaosmap::lagrangian
