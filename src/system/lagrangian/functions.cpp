#include "system/lagrangian/functions.h"

#include <bit>
#include <stdexcept>

namespace chaosmap::lagrangian {
namespace {

Real sign_of(const Real& x) {
  const Real unless_negative = select(Real(0) < x, Real(1), Real(0));
  return select(x < Real(0), Real(-1), unless_negative);
}

}  // namespace

Number function_value(Atom::Kind kind, std::span<const Number> arguments) {
  const auto& [x, dx] = arguments.front();
  switch (kind) {
    case Atom::Kind::bracket: return arguments.front();
    case Atom::Kind::sqrt: {
      const Real root = square_root(x);
      // The slope at zero is infinite, but a drag such as |v| v still has a tangent there.
      return {root, select(Real(0) < root, Real(0.5) * reciprocal(root), Real(0)) * dx};
    }
    case Atom::Kind::exp: {
      const Real value = exponential(x);
      return {value, value * dx};
    }
    case Atom::Kind::log: return {logarithm(x), reciprocal(x) * dx};
    case Atom::Kind::tanh: {
      const Real value = hyperbolic_tangent(x);
      return {value, fnma(value, value, Real(1)) * dx};
    }
    case Atom::Kind::abs: return {absolute(x), sign_of(x) * dx};
    case Atom::Kind::sign: return tape::without_tangent(sign_of(x));
    case Atom::Kind::power: {
      const auto& [y, dy] = arguments.back();
      const Real value = power(x, y);
      const Real along_y = value * logarithm(x) * dy;
      return {value, fma(y * power(x, y - Real(1)), dx, along_y)};
    }
    case Atom::Kind::variable:
    case Atom::Kind::parameter:
    case Atom::Kind::unknown: break;
  }
  throw std::logic_error("this atom has no value");
}

Heading heading_of(const Number& angle) {
  const auto [sin, cos] = tape::heading_of(angle.value);
  return {{sin, cos * angle.delta}, {cos, -sin * angle.delta}};
}

Number whole_power(const Number& x, int exponent) {
  Number result = x;
  for (auto bit = std::bit_floor(static_cast<unsigned>(exponent)) / 2; bit != 0; bit /= 2) {
    result = square(result);
    if ((exponent & bit) != 0) result = result * x;
  }
  return result;
}

}  // namespace chaosmap::lagrangian
