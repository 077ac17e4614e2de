// The functions that a formula may have, on numbers that carry a tangent.
#pragma once

#include <span>

#include "system/lagrangian/algebra.h"
#include "tape/elementary.h"

namespace chaosmap::lagrangian {

using tape::Number;
using tape::Real;
using Heading = physics::Heading<Number>;

/// For the kinds of atom that have arguments.
Number function_value(Atom::Kind kind, std::span<const Number> arguments);

Heading heading_of(const Number& angle);

/// For an exponent above zero.
Number whole_power(const Number& x, int exponent);

}  // namespace chaosmap::lagrangian
