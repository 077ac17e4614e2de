// The kinds of value that settings have. Each parser throws BadValue for anything else.
#pragma once

#include <cstdint>
#include <string_view>

#include "recipe/number.h"
#include "support/geometry.h"

namespace chaosmap {

inline constexpr int max_side = 100'000;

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

/// Any number that is whole and has no offset: `12`, `4.0`, `1e3`.
std::int64_t parse_integer(std::string_view text);

/// `LO:HI`, with LO below HI.
Range parse_range(std::string_view text);
WideRange parse_wide_range(std::string_view text);

/// The doubles of a range that is judged as a WideRange. They may be equal.
Range parse_rounded_range(std::string_view text);

/// `X,Y`, `(X, Y)` or `[X, Y]`.
Point parse_point(std::string_view text);
WidePoint parse_wide_point(std::string_view text);

/// `WxH`, or `N` for a square, with sides from 1 to `max_side`.
Size parse_size(std::string_view text);

}  // namespace chaosmap
