// What the explorer knows of the system that is built in, so that it need not name that system.
#pragma once

#include "system/double_pendulum/formulas.h"
#include "system/double_pendulum/places.h"
#include "system/double_pendulum/schema.h"

namespace chaosmap::built_in {

/// What an address calls it.
inline constexpr std::string_view name = "pendulum";
inline constexpr std::string_view title = "Double pendulum";

inline const SharedSchema& schema() { return double_pendulum_schema(); }

using double_pendulum::angle_sum;
using double_pendulum::example_views;
using double_pendulum::name_in_text;
using double_pendulum::places;
using double_pendulum::QuantitySum;
using double_pendulum::rate_sum;
using double_pendulum::system_text;

}  // namespace chaosmap::built_in
