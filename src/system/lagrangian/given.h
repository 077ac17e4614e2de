#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "recipe/recipe.h"
#include "system/attractor.h"
#include "system/lagrangian/formula.h"
#include "tape/real.h"

namespace chaosmap::lagrangian {

/// Works out the coordinates and then the rates from all of a start's quantities.
using StartRule = std::function<std::vector<tape::Real>(std::span<const tape::Real> quantities)>;

/// What a recipe says of a system's starts, beyond the numbers in a Start.
struct Given {
  /// For each quantity: the formula of parameters that it follows, whether given or its default, or
  /// none if its number in the Start counts. One that is on an axis or in an array has none.
  std::vector<std::optional<Formula>> formulas;
  /// For each coordinate: whether the quantity of its rate holds its momentum instead.
  std::vector<bool> is_momentum;
  /// The one coordinate that counts for a flip, if not every angle does.
  std::optional<std::int32_t> flip;
  double t_max = 0;  ///< How long the starts are followed.
  /// The coordinate whose rate takes up the energy, which is the quantity after the parameters.
  std::optional<std::int32_t> solved;
  StartRule own_start;  ///< For a system whose quantities are not its coordinates and rates.
  /// A start that is off its constraints is put on them, where otherwise it would fail.
  bool projects_starts = false;
  bool needs_period =
      false;  ///< If not, the drive's period is never worked out, and may be infinite.
  std::optional<Formula> of;          ///< What the map `value` holds.
  std::vector<Attractor> attractors;  ///< Those of the map `basin`.
};

class Definition;

/// Fills in what the recipe says of the map itself. Throws BadInput.
void add_map_settings(Given& given, const Recipe& recipe, MapKind map,
                      const Definition& definition);

}  // namespace chaosmap::lagrangian
