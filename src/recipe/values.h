// The kinds of value that settings have. Each parser throws BadValue for anything else.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/geometry.h"
#include "recipe/number.h"

namespace chaosmap {

/// As much as a PNG can have.
inline constexpr int max_side = 1'000'000;

struct WideRange {
  Wide lo, hi;

  bool operator==(const WideRange&) const = default;
};

struct WidePoint {
  Wide x, y;

  bool operator==(const WidePoint&) const = default;
};

/// `true`, `yes`, `on` or `1`; `false`, `no`, `off` or `0`.
bool parse_boolean(std::string_view text);

/// Any number that is whole and has no offset or unit: `12`, `4.0`, `1e3`.
std::int64_t parse_integer(std::string_view text);

/// `LO:HI`, with LO below HI.
Range parse_range(std::string_view text);
WideRange parse_wide_range(std::string_view text);

/// The doubles of a range that is judged as a WideRange. They may be equal.
Range parse_rounded_range(std::string_view text);

/// `X,Y`, `(X, Y)` or `[X, Y]`.
Point parse_point(std::string_view text);
WidePoint parse_wide_point(std::string_view text);

/// The text of each number in a range or a point, or else of the only one.
std::vector<std::string_view> numbers_in(std::string_view text);

/// Throws BadValue for two numbers of one kind such as `10:50Hz`, where the unit that only one has
/// may have been meant for both.
void check_both_have_units(std::string_view first, std::string_view second);

/// `WxH`, or `N` for a square, with sides from 1 to `max_side`.
Size parse_size(std::string_view text);

/// The trimmed items of a list that has commas between them.
std::vector<std::string_view> items_of(std::string_view list);

}  // namespace chaosmap
