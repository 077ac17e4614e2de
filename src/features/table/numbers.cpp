#include "features/table/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>

#include "recipe/number.h"
#include "recipe/text.h"

namespace chaosmap::table {
namespace {

/// Whether the mark stands where one that parts thousands could, as in 12,345 but not in 0,345.
bool could_part_thousands(std::string_view cell, char mark) {
  const std::size_t at = cell.find(mark);
  if (at == std::string_view::npos) return false;
  const std::size_t first = cell.find_first_of("0123456789");
  const std::size_t end = std::min(cell.find_first_not_of("0123456789", at + 1), cell.size());
  const bool has_exponent = end < cell.size() && (cell[end] == 'e' || cell[end] == 'E');
  return first < at && at - first <= 3 && cell[first] != '0' && end - at == 4 && !has_exponent;
}

/// Where there are both marks, as in 1,234.5 or 1.234,5, the first can only part thousands.
std::string ungrouped(std::string_view cell) {
  const std::size_t first = cell.find_first_of(",.");
  const std::size_t last = cell.find_last_of(",.");
  const bool is_grouped = first != last && cell[first] != cell[last] && last - first == 4 &&
                          could_part_thousands(cell, cell[first]);
  std::string text(cell);
  return is_grouped ? text.erase(first, 1) : text;
}

/// Settings take `deg` and `rad` on any number, but only for the sake of old recipes.
void check_unit(const Setting& quantity, const PhysicalUnit* unit) {
  if (quantity.takes_any_unit) return;
  if (is_taken_anywhere(unit) && !quantity.unit.starts_with(radians.si)) {
    throw BadValue(fmt::format("{} is for an angle, and this is {}; use {}", unit->name(),
                               kind_of(quantity.unit), usual_units(quantity.unit)));
  }
  check_kind(unit, quantity.unit);
}

}  // namespace

bool is_plain_number(std::string_view cell) {
  if (cell.starts_with('+') || cell.starts_with('-')) cell.remove_prefix(1);
  const std::string text = replace_all(cell, ",", ".");
  if (text.empty() || (!is_digit(text[0]) && text[0] != '.')) return false;
  double value = 0;
  const char* const end = text.data() + text.size();
  return std::from_chars(text.data(), end, value).ptr == end;
}

bool is_gap(std::string_view cell) {
  constexpr auto words =
      std::to_array<std::string_view>({"", "-", "nan", "na", "n/a", "#n/a", "null", "none"});
  return std::ranges::count(words, lower_case(cell)) > 0;
}

std::string unit_problem(const Setting& quantity, std::string_view unit) {
  if (unit.empty()) return "";
  try {
    const NumberForm form = parse_number_form(fmt::format("1 {}", unit));
    if (form.measured_in == nullptr || !form.offset.empty()) throw NotANumber("");
    check_unit(quantity, form.measured_in);
    return "";
  } catch (const NotANumber&) {
    const std::string_view usual = usual_units(quantity.unit);
    return fmt::format(
        "{} is no unit that chaosmap knows; {}", quote(unit),
        usual.empty() ? "give the numbers in SI, with no unit" : fmt::format("use {}", usual));
  } catch (const BadValue& error) {
    return error.what();
  }
}

void DecimalMarks::note(std::string_view typed) {
  const std::string cell = ungrouped(typed);
  const bool has_point = cell.find('.') != std::string::npos;
  has_points_ |= has_point;
  has_clear_points_ |= has_point && !could_part_thousands(cell, '.');
  if (has_point && !doubtful_point_) doubtful_point_ = cell;
  has_clear_commas_ |= std::ranges::count(cell, ',') == 1 && !could_part_thousands(cell, ',');
}

std::string DecimalMarks::with_point(std::string_view typed) const {
  const std::string cell = ungrouped(typed);
  const auto commas = std::ranges::count(cell, ',');
  if (commas > 0 && commas + std::ranges::count(cell, '.') > 1) {
    throw BadValue("it has too many marks; save the numbers without thousands separators");
  }
  std::string pointed = replace_all(cell, ",", ".");
  if (could_part_thousands(cell, ',') && (has_points_ || !has_commas())) {
    throw BadValue(
        fmt::format("its comma could be a decimal mark or part thousands; write {} or {}", pointed,
                    replace_all(cell, ",", "")));
  }
  if (could_part_thousands(cell, '.') && has_clear_commas_) {
    throw BadValue(
        fmt::format("other cells have decimal commas, so its point could part thousands; write {} "
                    "or {}",
                    replace_all(cell, ".", ","), replace_all(cell, ".", "")));
  }
  return pointed;
}

Number number_in(std::string_view cell, const Setting& quantity, std::string_view unit) {
  std::string text(cell);
  NumberForm form = parse_number_form(text);
  if (form.unit == NumberForm::Unit::percent) throw BadValue("cannot be a percentage");
  if (form.unit == NumberForm::Unit::one && !form.offset.empty()) {
    throw BadValue("looks like a range or a date; give one number");
  }
  if (form.measured_in == nullptr && !unit.empty()) {
    if (form.unit == NumberForm::Unit::pi && lower_case(unit).find("rad") == std::string::npos) {
      throw BadValue(fmt::format("pi does not go with the column's unit, {}; add rad", unit));
    }
    text = fmt::format("{} {}", cell, unit);
    form = parse_number_form(text);
  }
  check_unit(quantity, form.measured_in);
  const double value = to_double(form);
  // Only a value that may be past the limits is worth reading again, for the usual refusal.
  if (value < quantity.limits.least || value > quantity.limits.most)
    canonical_value(quantity, text);
  return {value, form.measured_in != nullptr || form.unit == NumberForm::Unit::pi};
}

}  // namespace chaosmap::table
