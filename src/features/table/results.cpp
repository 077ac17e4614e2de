#include "features/table/results.h"

#include <fmt/format.h>

#include <algorithm>
#include <variant>
#include <vector>

#include "features/table/heading.h"
#include "features/table/numbers.h"
#include "recipe/records.h"

#include "output/table_file.h"

namespace chaosmap::table {
namespace {

/// A spreadsheet would take a cell such as =A1 for a formula, and run it.
std::string kept_as_text(const std::string& cell) {
  const bool seems_a_formula = cell.find_first_of("=+-@") == 0 && !is_plain_number(cell);
  return seems_a_formula ? "'" + cell : cell;
}

}  // namespace

std::string header_of(const Table& table, std::span<const std::string> channels, bool verified) {
  std::vector<std::string> own;
  for (const std::string& name : channels) own.push_back(std::string(end_prefix) + name);
  if (own.empty()) own.emplace_back("value");
  own.emplace_back("status");
  if (verified) own.emplace_back("confirmed");

  std::vector<std::string> cells;
  for (const Column& column : table.columns) {
    // A reader that goes by names must find the results under theirs.
    std::string heading = column.heading;
    if (std::ranges::count(own, heading) > 0) {
      heading.insert(0, "input_");
      while (std::ranges::count(table.columns, heading, &Column::heading) > 0) heading += '_';
    }
    cells.push_back(kept_as_text(heading));
  }
  cells.insert(cells.end(), own.begin(), own.end());
  return csv::line_of(cells);
}

std::string row_of(const Table& table, const HeldResults& results, std::size_t row) {
  std::vector<std::string> cells;
  cells.reserve(table.columns.size());
  for (const Column& column : table.columns) cells.push_back(kept_as_text(column.cells[row]));
  const auto channels = static_cast<std::size_t>(results.channels);
  const auto add_values = [&](const auto& values) {
    for (const double value : std::span(values).subspan(row * channels, channels)) {
      cells.push_back(fmt::to_string(value));
    }
  };
  std::visit(add_values, results.values);
  cells.emplace_back(status_word(results.status[row]));
  if (!results.confirmed.empty()) cells.emplace_back(results.confirmed[row] != 0 ? "1" : "0");
  return csv::line_of(cells);
}

bool is_results_header(std::string_view line, const Table& table) {
  std::vector<std::string> cells;
  try {
    cells = csv::RecordReader(line, ',').next().value_or(csv::Record()).cells;
  } catch (const csv::BadLine&) {
    return false;
  }
  if (!cells.empty() && cells.back() == "confirmed") cells.pop_back();
  if (cells.size() < 3 || cells.back() != "status") return false;
  cells.pop_back();
  const auto is_result = [](const std::string& cell) {
    return cell == "value" || cell.starts_with(end_prefix);
  };
  if (cells.size() <= table.columns.size()) return false;
  const auto is_copy = [](const Column& column, const std::string& cell) {
    return cell == kept_as_text(column.heading) || cell.starts_with("input_" + column.heading);
  };
  const std::span all(cells);
  return std::ranges::equal(table.columns, all.first(table.columns.size()), is_copy) &&
         std::ranges::all_of(all.subspan(table.columns.size()), is_result);
}

}  // namespace chaosmap::table
