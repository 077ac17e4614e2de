// Starts as the host holds them. The kernels see them through a `Starts`, which owns nothing.
#pragma once

#include <cstdint>
#include <vector>

#include "integrate/starts-inl.h"
#include "recipe/recipe.h"

namespace chaosmap {

/// A value for each of a system's quantities, to every digit.
using Start = std::vector<Wide>;

/// The recipe's fixed values, with the default for a quantity that is on an axis. The number
/// of one that follows a formula means nothing: the System works that out for each start.
Start start_of(const Recipe& recipe);

Start start_at(const Starts& starts, std::int64_t index);

/// A start in which two quantities vary.
struct Plane : Axes {
  Start fixed;

  /// The start at these offsets from the centre, so that the edges are at ±1/2.
  Start at(const physics::F64x2& x_offset, const physics::F64x2& y_offset) const;
  Start center() const { return at(physics::F64x2(0), physics::F64x2(0)); }
  /// The starts at the four corners, between which every quantity lies.
  std::vector<Start> corners() const;
};

/// Starts that are spelled out, in the quantities in which they differ.
struct StartTable {
  Start fixed;
  std::vector<std::int32_t> quantities;
  std::vector<Wide> rows;
  std::int64_t count = 0;

  /// An empty table for any of these starts.
  static StartTable like(const Starts& starts);

  void add(const Start& start);
  Starts starts() const { return {fixed, Starts::Table{quantities, rows.data()}, count}; }
};

}  // namespace chaosmap
