#include "system/start.h"

namespace chaosmap {

Start start_of(const Recipe& recipe) {
  Start start = recipe.schema()->default_start();
  for (const Setting& row : recipe.schema()->quantities()) {
    if (!recipe.has(row.name) || recipe.is_formula(row.name)) continue;
    start[row.quantity.index] = recipe.wide_number(row.name);
  }
  return start;
}

Start start_at(const Starts& starts, std::int64_t index) {
  Start start(starts.fixed.size());
  physics::read_start(starts, index, start.data());
  return start;
}

Start Plane::at(const physics::F64x2& x_offset, const physics::F64x2& y_offset) const {
  Start start = fixed;
  start[x.quantity] = value_at(x, x_offset);
  start[y.quantity] = value_at(y, y_offset);
  return start;
}

std::vector<Start> Plane::corners() const {
  const physics::F64x2 half(0.5);
  return {at(-half, -half), at(-half, half), at(half, -half), at(half, half)};
}

StartTable StartTable::like(const Starts& starts) {
  const Start fixed(starts.fixed.begin(), starts.fixed.end());
  const Starts::Table* const table = starts.table();
  if (table != nullptr) return {fixed, {table->quantities.begin(), table->quantities.end()}};
  return {fixed, {starts.axes().x.quantity, starts.axes().y.quantity}};
}

void StartTable::add(const Start& start) {
  for (const std::int32_t quantity : quantities) rows.push_back(start[quantity]);
  ++count;
}

}  // namespace chaosmap
