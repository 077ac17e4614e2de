// Works out the values of a start's quantities, to about 32 digits.
#if defined(CHAOSMAP_INTEGRATE_STARTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_INTEGRATE_STARTS_INL_H
#undef CHAOSMAP_INTEGRATE_STARTS_INL_H
#else
#define CHAOSMAP_INTEGRATE_STARTS_INL_H
#endif

#include <cstddef>
#include <cstdint>

#include "integrate/starts.h"
#include "numbers/elementary-inl.h"

CHAOSMAP_BEGIN_TARGET

/// The quantity at `offset` widths from the axis's centre, so that the edges are at ±1/2.
CHAOSMAP_INLINE Wide value_at(const PlaneAxis& axis, const F64x2& offset) {
  const F64x2 place = fma(offset, F64x2(axis.width), F64x2(axis.center));
  return wide_of(axis.logarithmic ? exponential(place) : place);
}

/// The quantity at a sample, counted from the left or the bottom. On a centred axis, opposite
/// samples are exact opposites.
CHAOSMAP_INLINE Wide sample_value(const PlaneAxis& axis, std::int32_t index) {
  return value_at(axis, F64x2(2 * index + 1 - axis.count) / F64x2(2 * axis.count));
}

/// Writes one of the starts to `values`, which has room for every quantity.
CHAOSMAP_RARE void read_start(const Starts& starts, std::int64_t index, Wide* values) {
  for (std::size_t i = 0; i < starts.fixed.size(); ++i) values[i] = starts.fixed[i];
  if (const Starts::Table* table = starts.table()) {
    const std::size_t columns = table->quantities.size();
    for (std::size_t i = 0; i < columns; ++i) {
      values[table->quantities[i]] = table->rows[index * columns + i];
    }
    return;
  }
  const auto& [x, y] = starts.axes();
  const auto [row, column] = starts.sample(index);
  values[x.quantity] = sample_value(x, column);
  values[y.quantity] = sample_value(y, y.count - 1 - row);
}

/// One of the values that `read_start` writes, without room for them all.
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
  return quantity == y.quantity ? sample_value(y, y.count - 1 - row) : sample_value(x, column);
}

CHAOSMAP_END_TARGET

#endif
