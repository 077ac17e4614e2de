// What may go on an axis: each setting that names a quantity of a Setup.
#pragma once

#include <span>
#include <string_view>

#include "systems/double_pendulum/setup.h"

namespace chaosmap {

struct QuantityName {
  std::string_view setting;
  Quantity quantity;
  std::string_view title;  ///< For an axis, with its unit.
  std::string_view symbol;
  std::string_view usual_range;  ///< Where there is something to see, for those who name none.
};

/// The lower arm's angle and rate have two names each.
std::span<const QuantityName> quantity_names();

const QuantityName& quantity_named(std::string_view setting);

}  // namespace chaosmap
