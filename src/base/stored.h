#pragma once

#include <cmath>
#include <limits>

namespace chaosmap {

/// A value as files and results hold it. Processors produce different NaNs, so all become one.
template <class Real>
constexpr auto as_stored = [](auto value) {
  return std::isnan(value) ? std::numeric_limits<Real>::quiet_NaN() : static_cast<Real>(value);
};

}  // namespace chaosmap
