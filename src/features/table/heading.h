// Which quantity a column's heading names, and in what unit.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "recipe/schema.h"

namespace chaosmap::table {

struct Heading {
  const Setting* quantity = nullptr;  ///< Null if it names none.
  std::string unit;
  std::string doubt;  ///< If it is not empty, why the heading may not mean that quantity.

  bool is_certain() const { return quantity != nullptr && doubt.empty(); }
};

/// The names of one system's quantities, as people head a column with them.
class QuantityNames {
 public:
  /// The schema must outlive it.
  explicit QuantityNames(const Schema& schema);

  /// Takes `NAME`, `NAME (unit)`, `NAME [unit]` and `NAME / unit`. If the quantity has a unit of
  /// its own, it takes `NAME_unit` and `NAME in unit` too.
  Heading read(std::string_view text) const;

  /// The quantity that a heading nearly names, with a doubt.
  Heading nearest(std::string_view text) const;

 private:
  const Setting* named(std::string_view name) const;

  std::vector<std::string> names_;
  std::map<std::string, const Setting*> exact_;
  std::map<std::string, const Setting*> loose_;  ///< Null where two would share a spelling.
};

}  // namespace chaosmap::table
