// The numbers in a table's cells.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "recipe/settings.h"

namespace chaosmap::table {

/// Whether any spreadsheet reads the cell as a number, with a point or with a comma.
bool is_plain_number(std::string_view cell);

/// Whether the cell is empty, or says in one of the usual ways that there is no value.
bool is_gap(std::string_view cell);

/// Why a column of this quantity cannot be in this unit, or nothing if it can.
std::string unit_problem(const Setting& quantity, std::string_view unit);

/// Tells from all of a table's numbers what `1,234` and `1.234` mean in it.
class DecimalMarks {
 public:
  /// Spreadsheets part cells with semicolons where the comma is the decimal mark.
  explicit DecimalMarks(bool has_semicolons) : has_semicolons_(has_semicolons) {}

  void note(std::string_view typed);
  bool has_commas() const { return has_clear_commas_ || (has_semicolons_ && !has_points_); }

  /// A cell such as 1.200, if there are semicolons and no point that can only be a decimal mark.
  std::optional<std::string> doubtful_point() const {
    return has_semicolons_ && !has_clear_points_ ? doubtful_point_ : std::nullopt;
  }

  /// Call once all are noted. Throws BadValue if the cell could mean two numbers.
  std::string with_point(std::string_view typed) const;

 private:
  bool has_semicolons_;
  bool has_points_ = false, has_clear_points_ = false, has_clear_commas_ = false;
  std::optional<std::string> doubtful_point_;
};

struct Number {
  double value;  ///< In SI.
  bool has_unit;
};

/// A cell that has no unit of its own is in the column's. Throws BadInput, which is BadValue if it
/// does not yet name the cell.
Number number_in(std::string_view cell, const Setting& quantity, std::string_view unit);

}  // namespace chaosmap::table
