#include "features/table/table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <span>
#include <utility>

#include "features/table/heading.h"
#include "features/table/numbers.h"
#include "recipe/number.h"
#include "recipe/records.h"
#include "recipe/text.h"

namespace chaosmap::table {
namespace {

using csv::BadLine;
using csv::Record;
using csv::RecordReader;

/// The header is among so many rows that are not empty.
constexpr int rows_searched = 100;

bool is_blank(const std::string& cell) { return cell.empty(); }

std::string text_of(std::string_view bytes) {
  if (bytes.size() > max_bytes) {
    throw BadInput(
        fmt::format("is larger than {} MiB, which is the limit; split it, or give "
                    "Python's evaluate arrays",
                    max_bytes >> 20));
  }
  std::optional<std::string> text = csv::plain_text(bytes);
  if (!text) throw BadInput("is not text; in a spreadsheet, save it as CSV");
  return *std::move(text);
}

/// The separator that a first line such as `sep=;` states, or else all the usual ones. A lone
/// column fits any, and then a comma in it is a decimal mark, so the comma comes last.
std::string_view separators_of(std::string_view text) {
  const std::string_view line = text.substr(text.starts_with('"') ? 1 : 0, 5);
  return line.size() == 5 && lower_case(line).starts_with("sep=") ? line.substr(4) : ";\t|,";
}

struct Header {
  char separator = ',';
  Record record;
  int score = 0;  ///< Two for each quantity that it names, and one where that is in doubt.
};

bool has_numbers(const Record& record) {
  return std::ranges::any_of(record.cells, is_plain_number);
}

/// As in `x_dot`, `dx/dt` and `omega`.
bool names_a_rate(std::string_view heading) {
  const std::string name = lower_case(trim(heading.substr(0, heading.find_first_of("(["))));
  return name.ends_with("dot") || name.ends_with("/dt") || name.starts_with("omega") ||
         name.starts_with("ω");
}

/// A column that is only copied gets decimal points if it has nothing but numbers with commas.
void give_points(std::vector<std::string>& cells) {
  const auto suits = [](const std::string& cell) {
    return is_gap(cell) || (is_plain_number(cell) && cell.find('.') == std::string::npos);
  };
  if (!std::ranges::all_of(cells, suits)) return;
  for (std::string& cell : cells) std::ranges::replace(cell, ',', '.');
}

/// The first of the rows that name most quantities. `problem` is set if the search was cut short.
Header best_header(std::string_view text, char separator, const QuantityNames& names,
                   std::string& problem) {
  Header best{separator};
  RecordReader reader(text, separator);
  try {
    for (int row = 0; row < rows_searched; ++row) {
      std::optional<Record> record = reader.next();
      if (!record) break;
      int score = 0;
      for (const std::string& cell : record->cells) {
        const Heading heading = names.read(cell);
        if (heading.quantity != nullptr) score += heading.is_certain() ? 2 : 1;
      }
      // A row that has numbers under a header is a start, whatever its notes say.
      const bool is_a_start = best.score > 0 && has_numbers(*record);
      // One that has numbers above a header gives constants, as in `g,9.81`.
      const int to_beat = has_numbers(best.record) ? 0 : best.score;
      if (score > to_beat && !is_a_start) best = {separator, *std::move(record), score};
    }
  } catch (const BadLine& error) {
    problem = error.what();
  }
  return best;
}

Header find_header(std::string_view text, const Schema& schema, const QuantityNames& names) {
  if (trim(text).empty()) throw BadInput("is empty; it needs a header, and a row for each start");
  Header best;
  std::vector<std::string> problems;
  for (const char separator : separators_of(text)) {
    Header header = best_header(text, separator, names, problems.emplace_back());
    if (std::pair(header.score, header.record.width) > std::pair(best.score, best.record.width)) {
      best = std::move(header);
    }
  }
  if (best.score > 0) return best;
  if (std::ranges::count(problems, "") == 0) throw BadInput(problems.back());
  const std::size_t first = text.find_first_not_of('\n');
  throw BadLine(static_cast<int>(first) + 1,
                fmt::format("{} names no quantity, and no row near it does; the table needs a "
                            "header with names such as {},{}",
                            quote(text.substr(first, text.find('\n', first) - first)),
                            schema.quantity(0).plain_name(), schema.quantity(1).plain_name()));
}

/// Reads the rows under a header, and then what they mean.
class TableReader {
 public:
  TableReader(std::string_view text, const Schema& schema)
      : schema_(schema), names_(schema), header_(find_header(text, schema, names_)) {
    read_headings();
    RecordReader reader(text, header_.separator);
    while (std::optional<Record> record = reader.next()) {
      if (record->line < header_.record.line) check_title(*record);
      if (is_a_start(*record) && !take_units(*record)) add_row(*std::move(record));
    }
    if (lines_.empty()) refuse_header("the header has no starts under it");
  }

  Table finish() && {
    DecimalMarks marks(header_.separator == ';' && header_.record.width > 1);
    for (const Column& column : table_.columns) {
      if (column.quantity == nullptr) continue;
      for (const std::string& cell : column.cells) marks.note(cell);
    }
    for (std::size_t i = 0; i < table_.columns.size(); ++i) {
      Column& column = table_.columns[i];
      if (column.quantity != nullptr) {
        read_values(column, headings_[i].unit, marks);
      } else if (marks.has_commas()) {
        give_points(column.cells);
      }
    }
    if (const std::optional<std::string> cell = marks.doubtful_point()) {
      table_.warnings.push_back(fmt::format(
          "the point in {} is read as a decimal mark; if it parts thousands, save the numbers "
          "without thousands separators",
          quote(*cell)));
    }
    std::erase_if(table_.columns, [](const Column& column) {
      return column.heading.empty() && std::ranges::all_of(column.cells, is_blank);
    });
    return std::move(table_);
  }

 private:
  [[noreturn]] void refuse_header(std::string_view cause) const {
    throw BadLine(header_.record.line, cause);
  }

  const Column* column_for(const Setting& quantity) const {
    const auto found = std::ranges::find_if(table_.columns, [&](const Column& column) {
      return column.quantity != nullptr &&
             column.quantity->quantity.index == quantity.quantity.index;
    });
    return found == table_.columns.end() ? nullptr : &*found;
  }

  void read_headings() {
    for (const std::string& text : header_.record.cells) {
      const Heading& heading = headings_.emplace_back(names_.read(text));
      const Setting* const quantity = heading.is_certain() ? heading.quantity : nullptr;
      if (const Column* rival = quantity != nullptr ? column_for(*quantity) : nullptr) {
        refuse_header(fmt::format("the columns {} and {} give the same thing; rename or delete one",
                                  quote(rival->heading), quote(text)));
      }
      // Copied with NumPy's #, the header would pass for a comment.
      const std::size_t first = quantity != nullptr ? text.find_first_not_of("# ") : 0;
      table_.columns.push_back(
          {.heading = replace_all(text.substr(first), "\n", " "), .quantity = quantity});
    }
    for (std::size_t i = 0; i < headings_.size(); ++i) {
      if (!headings_[i].is_certain()) check_copied(table_.columns[i].heading, headings_[i]);
    }
  }

  /// A slip in a heading would leave its quantity at the default, unless another column gives it.
  void check_copied(const std::string& text, const Heading& heading) {
    if (text.starts_with(end_prefix)) return;
    const Heading near = heading.quantity != nullptr ? heading : names_.nearest(text);
    if (near.quantity != nullptr && column_for(*near.quantity) == nullptr) {
      refuse_header(
          fmt::format("the heading {} is unclear: {} (to have the column only copied, "
                      "rename it)",
                      quote(text), near.doubt));
    }
    if (names_a_rate(text)) check_for_rates(text);
    const Setting* setting = schema_.lookup(trim(text.substr(0, text.find_first_of("(["))));
    if (setting == nullptr || setting->is_quantity()) return;
    if (setting->group == "View" || setting->group == "Picture") return;
    table_.warnings.push_back(
        fmt::format("the column {} is only copied, since {} is one setting for all the starts",
                    quote(text), setting->name));
  }

  /// With no column for any rate, every start would be from rest.
  void check_for_rates(const std::string& text) const {
    std::vector<std::string_view> rates;
    for (const Setting& row : schema_.quantities()) {
      if (row.quantity.role != Quantity::Role::rate) continue;
      if (column_for(row) != nullptr) return;
      if (!row.plain_name().starts_with('p') || row.instead_of.empty())
        rates.push_back(row.plain_name());
    }
    refuse_header(
        fmt::format("the heading {} is unclear: the rates are called {} (to have the column "
                    "only copied, rename it)",
                    quote(text), fmt::join(rates, ", ")));
  }

  void check_title(const Record& record) {
    const auto is_named = [&](const std::string& cell) { return names_.read(cell).is_certain(); };
    const auto named = std::ranges::find_if(record.cells, is_named);
    if (named == record.cells.end()) return;
    table_.warnings.push_back(
        fmt::format("line {} is above the header, so its {} is ignored; give that as a column or a "
                    "setting",
                    record.line, quote(*named)));
  }

  /// Files that were joined repeat their header.
  bool is_a_start(const Record& record) const {
    const bool is_a_comment = record.cells.size() == 1 && record.cells.front().starts_with("# ");
    return record.line > header_.record.line && !is_a_comment &&
           record.cells != header_.record.cells;
  }

  /// Takes the row if it is the first, and has only units under the quantities.
  bool take_units(const Record& record) {
    if (!lines_.empty()) return false;
    std::vector<std::pair<std::size_t, std::string>> units;
    for (std::size_t i = 0; i < std::min(record.cells.size(), headings_.size()); ++i) {
      if (!headings_[i].is_certain() || is_gap(record.cells[i])) continue;
      std::string_view cell = record.cells[i];
      if (cell.size() > 2 && cell.find_first_of("([") == 0) cell = cell.substr(1, cell.size() - 2);
      const Heading both =
          names_.read(fmt::format("{} ({})", headings_[i].quantity->plain_name(), cell));
      // `pi rad` would do for a unit, but here it is a number.
      if (!both.is_certain() || lower_case(both.unit).starts_with("pi")) return false;
      if (!headings_[i].unit.empty() && headings_[i].unit != both.unit) return false;
      units.emplace_back(i, both.unit);
    }
    for (const auto& [i, unit] : units) {
      if (headings_[i].unit.empty()) table_.columns[i].heading += fmt::format(" ({})", unit);
      headings_[i].unit = unit;
    }
    return !units.empty();
  }

  /// A spreadsheet may leave out a row's last empty cells. That is allowed only in copied columns.
  void check_width(const Record& record) const {
    const bool is_long = record.cells.size() > header_.record.width;
    const auto missing = std::span(headings_).subspan(std::min(record.width, headings_.size()));
    if (!is_long && std::ranges::none_of(missing, &Heading::is_certain)) return;
    std::string_view advice = "give each column a cell, if only an empty one";
    if (is_long) {
      advice = header_.separator == ','
                   ? "put quotes round any cell that has a comma in it, or use semicolons"
                   : "give each column a heading";
    }
    throw BadLine(record.line,
                  fmt::format("it has {} cell{}, but the header has {}; {}", record.width,
                              record.width == 1 ? "" : "s", header_.record.width, advice));
  }

  void check_for_summary(const Record& record) {
    constexpr auto words = std::to_array<std::string_view>({"total", "sum", "mean", "average"});
    const std::string& first = *std::ranges::find_if_not(record.cells, is_blank);
    if (has_summary_ || std::ranges::count(words, lower_case(first)) == 0) return;
    has_summary_ = true;
    table_.warnings.push_back(fmt::format(
        "line {} begins with {}, but counts as a start like any other", record.line, quote(first)));
  }

  void add_row(Record record) {
    check_width(record);
    check_for_summary(record);
    const std::size_t width = std::max(table_.columns.size(), record.cells.size());
    if ((lines_.size() + 1) * width > max_cells) {
      throw BadLine(record.line, fmt::format("the table passes {} cells, which is the limit; split "
                                             "it, or give Python's evaluate arrays",
                                             max_cells));
    }
    while (table_.columns.size() < width) table_.columns.emplace_back().cells.resize(lines_.size());
    record.cells.resize(width);
    for (std::size_t i = 0; i < width; ++i) {
      table_.columns[i].cells.push_back(std::move(record.cells[i]));
    }
    lines_.push_back(record.line);
  }

  /// Gives the cell a decimal point too.
  Number read_number(Column& column, std::string_view unit, const DecimalMarks& marks,
                     std::size_t row) const {
    std::string& cell = column.cells[row];
    try {
      // An apostrophe keeps a spreadsheet from taking -pi/2 for a formula.
      std::string pointed = marks.with_point(cell.substr(cell.starts_with('\'') ? 1 : 0));
      const Number number = number_in(pointed, *column.quantity, unit);
      cell = std::move(pointed);
      return number;
    } catch (const BadValue& error) {
      throw BadLine(lines_[row], fmt::format("{} {}: {}", column.quantity->plain_name(),
                                             quote(cell), error.what()));
    } catch (const BadInput& error) {
      throw BadLine(lines_[row], error.what());
    }
  }

  void read_values(Column& column, std::string_view unit, const DecimalMarks& marks) {
    std::optional<std::size_t> largest_bare;
    bool has_units = false;
    column.values.assign(column.cells.size(), NAN);
    for (std::size_t row = 0; row < column.cells.size(); ++row) {
      if (is_gap(column.cells[row]) || column.cells[row] == "'-") continue;
      const auto [value, has_unit] = read_number(column, unit, marks, row);
      column.values[row] = value;
      has_units |= has_unit && column.cells[row].find("pi") == std::string::npos;
      const double largest = largest_bare ? std::abs(column.values[*largest_bare]) : 0;
      if (!has_unit && std::abs(value) > largest) largest_bare = row;
    }

    if (!largest_bare) return;
    const bool is_angle = column.quantity->is_angle();
    const bool passes_a_turn = std::abs(column.values[*largest_bare]) > 2.001 * std::numbers::pi;
    if (!has_units && !(is_angle && passes_a_turn)) return;
    const std::string_view name = column.quantity->plain_name();
    table_.warnings.push_back(fmt::format(
        "line {}: {} {} has no unit, so it is in {}; give the column's unit in its heading{}",
        lines_[*largest_bare], name, quote(column.cells[*largest_bare]),
        is_angle ? "radians" : "SI",
        is_angle ? fmt::format(", as in {0} (deg) or {0} (rad)", name) : ""));
  }

  const Schema& schema_;
  QuantityNames names_;
  Header header_;
  std::vector<Heading> headings_;  ///< Of the header's cells. Unnamed columns may follow.
  Table table_;
  std::vector<int> lines_;  ///< Of the starts.
  bool has_summary_ = false;
};

}  // namespace

Table read_table(std::string_view bytes, std::string_view origin, const Schema& schema) {
  try {
    return TableReader(text_of(bytes), schema).finish();
  } catch (const BadInput& error) {
    throw InvalidSetting("starts", origin, error.what());
  }
}

}  // namespace chaosmap::table
