// The input is a table of the built-in pendulum's starts.

#include "features/table/table.h"

#include <cmath>
#include <cstdint>
#include <string>

#include "features/table/numbers.h"
#include "features/table/results.h"
#include "fuzz/fuzz.h"
#include "recipe/records.h"
#include "support/schema.h"

namespace chaosmap::fuzz {

void check(std::string_view input) {
  const auto read =
      unless_refused([&] { return table::read_table(input, "fuzz", test::pendulum_schema()); });
  if (!read) return;
  for (const table::Column& column : read->columns) {
    require(column.cells.size() == read->rows());
    require(column.values.size() == (column.quantity != nullptr ? read->rows() : 0));
    for (const double value : column.values) require(!std::isinf(value));
  }
  if (read->columns.size() + 2 > csv::max_columns) return;

  // What is written has a whole row for each start, and no cell that a spreadsheet would run.
  const HeldResults results(static_cast<std::int64_t>(read->rows()), false, false);
  std::string text = table::header_of(*read, {}, false);
  require(text.find('\n') == text.size() - 1);
  for (std::size_t row = 0; row < read->rows(); ++row) text += table::row_of(*read, results, row);
  csv::RecordReader reader(text, ',');
  std::size_t rows = 0;
  for (; const auto record = reader.next(); ++rows) {
    require(record->width == read->columns.size() + 2);
    for (const std::string& cell : record->cells) {
      require(cell.find_first_of("=+-@") != 0 || table::is_plain_number(cell));
    }
  }
  require(rows == read->rows() + 1);
}

}  // namespace chaosmap::fuzz
