#pragma once

#include <cstddef>
#include <cstdint>

#include "integrate/starts-inl.h"

namespace chaosmap {

/// One of the values that `read_start` writes, for a system with too many quantities to read all.
CHAOSMAP_INLINE Wide read_quantity(const Starts& starts, std::int64_t index,
                                   std::int32_t quantity) {
  if (const Starts::Table* table = starts.table()) {
    const std::size_t columns = table->quantities.size();
    for (std::size_t i = columns; i-- > 0;) {
      if (table->quantities[i] == quantity) return table->rows[index * columns + i];
    }
    return starts.fixed[quantity];
  }
  const auto& [x, y] = starts.axes();
  if (quantity != x.quantity && quantity != y.quantity) return starts.fixed[quantity];
  const auto [row, column] = starts.sample(index);
  return quantity == y.quantity ? physics::sample_value(y, y.count - 1 - row)
                                : physics::sample_value(x, column);
}

}  // namespace chaosmap
