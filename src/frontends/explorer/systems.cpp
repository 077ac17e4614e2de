#include "frontends/explorer/systems.h"

#include <fmt/format.h>

#include <utility>

#include "base/errors.h"
#include "frontends/built_in.h"
#include "frontends/explorer/query.h"
#include "plan/reframe.h"
#include "plan/view.h"
#include "recipe/text.h"
#include "recipe/toml.h"
#include "recipe/window.h"
#include "system/lagrangian/gallery.h"

namespace chaosmap::explorer {
namespace {

/// The gallery's name for the schema's system, or nothing.
std::string gallery_name_of(const Schema& schema) {
  for (const std::string& name : lagrangian::gallery_names()) {
    if (is_for_system(lagrangian::gallery_text(name), name, schema)) return name;
  }
  return "";
}

Recipe beneath(Recipe recipe) {
  recipe.set_resolved_for("");
  recipe.lay_beneath([](const Setting& /*setting*/) { return true; });
  return recipe;
}

/// Only an angle has a default range, and a text that has just been typed must show something.
Recipe with_usual_ranges(Recipe recipe) {
  for (const AxisSettings& axis : both_axes) {
    const Setting& quantity = recipe.on_axis(axis.quantity);
    if (quantity.is_angle() || recipe.has(axis.range) || recipe.applies("span")) continue;
    recipe.set(axis.range, quantity.quantity.usual_range);
  }
  return recipe;
}

SystemSource read_source(const std::string& field) {
  const bool is_name = field.find_first_of("\n=") == std::string::npos;
  if (is_name && !lagrangian::is_in_gallery(field)) {
    const auto guess = closest(field, lagrangian::gallery_names());
    throw InvalidSetting("system", field,
                         fmt::format("is not in the gallery, and the explorer reads no file; {}",
                                     guess ? fmt::format("did you mean {}?", *guess)
                                           : "give a name or the text of a [system] table"));
  }
  if (field.size() > most_system_bytes) {
    throw InvalidSetting("system", field,
                         fmt::format("has {} bytes, and the explorer's limit is {}; save it as a "
                                     "file, and run chaosmap explore --system FILE",
                                     field.size(), most_system_bytes));
  }
  const std::string text = is_name ? lagrangian::gallery_text(field) : field;
  const Recipe recipe = parse_recipe(text, "system", built_in::schema());
  const SystemTable* const table = recipe.schema()->table();
  if (table == nullptr) {
    throw InvalidSetting("system", field,
                         "has no [system] table with coordinates and a lagrangian");
  }
  if (table->coordinates.size() > most_system_coordinates) {
    throw InvalidSetting("system", field,
                         fmt::format("has {} coordinates, and the explorer's limit is {}; save it "
                                     "as a file, and run chaosmap explore --system FILE",
                                     table->coordinates.size(), most_system_coordinates));
  }
  return {field, is_name ? field : "", text, beneath(with_usual_ranges(recipe)),
          fields_of(recipe) != fields_of(recipe.blank())};
}

/// The explorer knows no window of such a system but the one that it was started with.
SystemSource source_from_file(const Recipe& start, const SystemTable& table) {
  Recipe base = start.blank();
  const Plane plane = plane_of(start);
  for (const auto& [names, axis] : {std::pair{both_axes[0], plane.x}, {both_axes[1], plane.y}}) {
    base.set(names.quantity, start.text(names.quantity));
    if (!axis.angle) base.set(names.range, range_text(axis));
  }
  const std::string text = format_system_table(table);
  const bool fits =
      text.size() <= most_system_bytes && table.coordinates.size() <= most_system_coordinates;
  return {fits ? text : "", "", text, beneath(base)};
}

}  // namespace

Systems::Systems(const Recipe& start) {
  const SystemTable* const table = start.schema()->table();
  built_in_ = std::make_shared<SystemSource>(
      SystemSource{std::string(table != nullptr ? built_in::name : ""), std::string(built_in::name),
                   std::string(built_in::system_text), Recipe(built_in::schema())});
  first_ = built_in_;
  if (table == nullptr) return;
  const std::string name = gallery_name_of(*start.schema());
  first_ = std::make_shared<SystemSource>(name.empty() ? source_from_file(start, *table)
                                                       : read_source(name));
}

SharedSource Systems::named(const std::string& field) {
  if (field == built_in::name) return built_in_;
  if (field == first_->field) return first_;
  SharedSource source = known_.find(field);
  if (!source) {
    source = std::make_shared<SystemSource>(read_source(field));
    known_.put(field, source);
  }
  return source;
}

SharedSource Systems::of(const Schema& schema) {
  if (schema.table() == nullptr) return built_in_;
  if (schema.system().identity == first_->base.schema()->system().identity) return first_;
  const std::string name = gallery_name_of(schema);
  return named(name.empty() ? format_system_table(*schema.table()) : name);
}

}  // namespace chaosmap::explorer
