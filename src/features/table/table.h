// A table of starts, as a spreadsheet saves it or a person types it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "recipe/schema.h"

namespace chaosmap::table {

inline constexpr std::size_t max_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_cells = 10'000'000;

/// What the headings of a `state` map's results begin with.
inline constexpr std::string_view end_prefix = "end_";

struct Column {
  std::string heading;
  std::vector<std::string> cells;     ///< As they were typed, but with decimal points.
  const Setting* quantity = nullptr;  ///< Null for a column that is only copied.
  std::vector<double> values;         ///< The quantity's, in SI, with NaN for a gap.
};

/// It has at least one row and one column of a quantity, and no row or column that is empty.
struct Table {
  std::vector<Column> columns;
  std::vector<std::string> warnings;

  std::size_t rows() const { return columns.front().cells.size(); }
};

/// The schema must outlive the table. Throws BadInput, naming `origin` and the line.
Table read_table(std::string_view bytes, std::string_view origin, const Schema& schema);

}  // namespace chaosmap::table
