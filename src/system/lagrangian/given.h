#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "system/lagrangian/formula.h"

namespace chaosmap::lagrangian {

/// What a recipe says of a system's starts, beyond the numbers in a Start.
struct Given {
  /// For each quantity: the formula of parameters that it follows, whether given or its default, or
  /// none if its number in the Start counts. One that is on an axis or in an array has none.
  std::vector<std::optional<Formula>> formulas;
  /// For each coordinate: whether the quantity of its rate holds its momentum instead.
  std::vector<bool> is_momentum;
  /// The one coordinate that counts for a flip, if not every angle does.
  std::optional<std::int32_t> flip;
  double t_max = 0;  ///< How long they are followed.
};

}  // namespace chaosmap::lagrangian
