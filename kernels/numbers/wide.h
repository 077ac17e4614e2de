#pragma once

namespace chaosmap {

/// A number of about 32 digits, kept as an unevaluated sum: `hi` is the nearest double, and `lo`
/// what that leaves out. This is how it is stored; `physics::F64x2` does the arithmetic.
struct Wide {
  double hi = 0, lo = 0;

  bool operator==(const Wide&) const = default;
};

}  // namespace chaosmap
