#include "recipe/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "recipe/text.h"

namespace chaosmap {
namespace {

/// What stands before and after the only `separator`.
std::pair<std::string_view, std::string_view> halves(std::string_view text, char separator,
                                                     const char* advice) {
  if (std::ranges::count(text, separator) != 1) throw BadValue(advice);
  const std::size_t at = text.find(separator);
  const std::string_view first = trim(text.substr(0, at));
  const std::string_view second = trim(text.substr(at + 1));
  if (first.empty() || second.empty()) throw BadValue(advice);
  return {first, second};
}

std::string_view without_brackets(std::string_view text) {
  const bool bracketed = (text.starts_with('(') && text.ends_with(')')) ||
                         (text.starts_with('[') && text.ends_with(']'));
  return bracketed ? text.substr(1, text.size() - 2) : text;
}

auto ends_of(std::string_view range) {
  const auto ends = halves(range, ':', "expected LO:HI, such as -pi:pi or 0.5:2");
  check_both_have_units(ends.first, ends.second);
  const NumberForm lo = parse_number_form(ends.first);
  const NumberForm hi = parse_number_form(ends.second);
  if (lo.measured_in == nullptr && hi.measured_in == &degrees && to_double(lo) > to_double(hi)) {
    throw BadValue("the first end is in radians, so the range is reversed; give each end its unit");
  }
  return ends;
}

auto coordinates_of(std::string_view point) {
  return halves(without_brackets(trim(point)), ',', "expected X,Y, such as 1.5,-pi/2");
}

template <class Number>
void check_order(const Number& lo, const Number& hi) {
  if (lo > hi) throw BadValue("the range is reversed; put the lower end first");
  if (lo == hi) throw BadValue("the range is empty; its ends must be further apart");
}

constexpr const char* size_advice = "expected N or WxH in whole pixels, such as 1920x1080";

int parse_side(std::string_view text) {
  std::int64_t side = 0;
  try {
    side = parse_integer(text);
  } catch (const BadValue&) {
    throw BadValue(size_advice);
  }
  if (side < 1 || side > max_side) {
    throw BadValue(fmt::format("each side must be from 1 to {} pixels", max_side));
  }
  return static_cast<int>(side);
}

}  // namespace

bool parse_boolean(std::string_view text) {
  const std::string word = normalized(text);
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  throw BadValue("must be true or false");
}

std::int64_t parse_integer(std::string_view text) {
  constexpr const char* advice = "expected a whole number of at most 15 digits, such as 4";
  double value = 0;
  try {
    const NumberForm form = parse_number_form(text);
    if (!form.offset.empty()) throw BadValue(advice);  // `1920-1080` is a typo, not 840.
    check_kind(form.measured_in, "");
    value = to_double(form);
  } catch (const BadValue&) {
    throw BadValue(advice);
  }
  // A little past 15 digits, a double starts to round whole numbers.
  if (value != std::trunc(value) || std::abs(value) >= 1e15) throw BadValue(advice);
  return static_cast<std::int64_t>(value);
}

Range parse_range(std::string_view text) {
  const auto [lo, hi] = ends_of(text);
  const Range range{.lo = parse_number(lo), .hi = parse_number(hi)};
  check_order(range.lo, range.hi);
  if (!std::isfinite(range.hi - range.lo)) throw BadValue("is too wide for a double to measure");
  return range;
}

WideRange parse_wide_range(std::string_view text) {
  const auto [lo, hi] = ends_of(text);
  const WideRange range{.lo = parse_wide(lo), .hi = parse_wide(hi)};
  check_order(std::pair(range.lo.hi, range.lo.lo), std::pair(range.hi.hi, range.hi.lo));
  return range;
}

Range parse_rounded_range(std::string_view text) {
  parse_wide_range(text);
  const auto [lo, hi] = ends_of(text);
  const double low = parse_number(lo);
  // Ends that are written differently round differently, and can cross.
  return {.lo = low, .hi = std::max(low, parse_number(hi))};
}

Point parse_point(std::string_view text) {
  const auto [x, y] = coordinates_of(text);
  return {.x = parse_number(x), .y = parse_number(y)};
}

WidePoint parse_wide_point(std::string_view text) {
  const auto [x, y] = coordinates_of(text);
  return {.x = parse_wide(x), .y = parse_wide(y)};
}

std::vector<std::string_view> numbers_in(std::string_view text) {
  text = without_brackets(trim(text));
  const std::size_t at = text.find_first_of(":,");
  if (at == std::string_view::npos) return {text};
  return {text.substr(0, at), text.substr(at + 1)};
}

void check_both_have_units(std::string_view first, std::string_view second) {
  NumberForm bare = parse_number_form(first);
  NumberForm other = parse_number_form(second);
  if (bare.measured_in != nullptr) std::swap(bare, other);
  const PhysicalUnit* unit = other.measured_in;
  if (bare.measured_in != nullptr || unit == nullptr) return;
  if (unit->is_si() || is_taken_anywhere(unit) || to_double(bare) == 0) return;
  throw BadValue(
      fmt::format("only one number is in {}, and the other would be in {}; give each "
                  "its unit",
                  unit->name(), unit->si));
}

Size parse_size(std::string_view text) {
  const std::string sides = normalized(text);
  if (sides.find('x') == std::string::npos) {
    const int side = parse_side(sides);
    return {.width = side, .height = side};
  }
  const auto [width, height] = halves(sides, 'x', size_advice);
  return {.width = parse_side(width), .height = parse_side(height)};
}

std::vector<std::string_view> items_of(std::string_view list) {
  std::vector<std::string_view> items;
  for (std::size_t start = 0; !list.empty() && start <= list.size();) {
    const std::size_t end = std::min(list.find(',', start), list.size());
    items.push_back(trim(list.substr(start, end - start)));
    start = end + 1;
  }
  return items;
}

}  // namespace chaosmap
