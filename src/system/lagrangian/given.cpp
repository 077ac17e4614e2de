#include "system/lagrangian/given.h"

#include <fmt/format.h>

#include <string>

#include "base/errors.h"
#include "system/lagrangian/definition.h"

namespace chaosmap::lagrangian {

void add_map_settings(Given& given, const Recipe& recipe, MapKind map,
                      const Definition& definition) {
  given.t_max = recipe.number("t-max");
  if (map == MapKind::value) {
    if (recipe.text("of").empty()) {
      throw InvalidSetting("map", "value",
                           fmt::format("needs a formula; give one such as --of {}",
                                       definition.table.coordinates[0]));
    }
    given.of = definition.parse_reading(recipe.text("of"), "of");
  }
  const std::string list = recipe.resolved("attractors").value_or(recipe.text("attractors"));
  if (map == MapKind::basin && list != "auto") {
    given.attractors =
        parse_attractors(list, definition.table.coordinates.size(), definition.table.angles.size());
  }
}

}  // namespace chaosmap::lagrangian
