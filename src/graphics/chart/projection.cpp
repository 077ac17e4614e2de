#include "graphics/chart/projection.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>
#include <utility>

namespace chaosmap::chart {
namespace {

using Kind = Scale::Kind;

/// A scale's ends stay within this many decades of 1, so that no tick or width overflows.
constexpr double most_decades = 299;
constexpr double largest = 1e299;

/// A value this far past an end, as a share of a step, is on it but for rounding.
constexpr double slack = 1e-7;

Range clamped(Range range, double limit) {
  return {std::clamp(range.lo, -limit, limit), std::clamp(range.hi, -limit, limit)};
}

/// Gives some width to a range whose ends differ by no more than rounding.
Range opened(Range range, Kind kind) {
  const double size = std::max(std::abs(range.lo), std::abs(range.hi));
  if (kind == Kind::logarithmic) {
    return range.hi - range.lo > 1e-10 ? range : Range{range.lo - 0.25, range.hi + 0.25};
  }
  if (range.hi - range.lo > std::max(1e-13 * size, 1 / largest)) return range;
  const double margin = size > 10 / largest ? size / 10 : 1;
  return {range.lo - margin, range.hi + margin};
}

Range out_to_multiples(Range range, double step) {
  return {std::min(std::floor(range.lo / step + slack) * step, range.lo),
          std::max(std::ceil(range.hi / step - slack) * step, range.hi)};
}

/// The exponent of the least of ... 0.5, 1, 2, 5, 10 ... that is not below 10^exponent.
double round_exponent_above(double exponent) {
  const double whole = std::floor(exponent);
  for (const double factor : {1, 2, 5}) {
    const double round = whole + std::log10(factor);
    if (round >= exponent - slack) return round;
  }
  return whole + 1;
}

Range rounded_out(Range range, Kind kind) {
  constexpr double pi = std::numbers::pi;
  const double width = range.hi - range.lo;
  if (kind == Kind::logarithmic) {
    if (width > 4) return out_to_multiples(range, 1);
    // Whole decades could leave half of a short scale empty.
    return {std::min(-round_exponent_above(-range.lo), range.lo),
            std::max(round_exponent_above(range.hi), range.hi)};
  }
  if (kind == Kind::angle_in_degrees && width >= 90) {
    return out_to_multiples(range, 180 * std::exp2(std::ceil(std::log2(width / (12 * 180)))));
  }
  if (kind == Kind::angle && width >= pi / 2) {
    return out_to_multiples(range, pi * std::exp2(std::ceil(std::log2(width / (12 * pi)))));
  }
  return out_to_multiples(range, std::pow(10, round_exponent_above(std::log10(width / 12))));
}

std::optional<Range> extent(std::span<const double> values, Kind kind) {
  std::optional<Range> range;
  for (const double value : values) {
    if (!can_show(kind, value)) continue;
    const Range before = range.value_or(Range{value, value});
    range = Range{std::min(before.lo, value), std::max(before.hi, value)};
  }
  return range;
}

std::optional<Range> chosen_range(const Scale& scale) {
  if (!scale.range) return {};
  const auto [lo, hi] = *scale.range;
  const bool usable = can_show(scale.kind, lo) && can_show(scale.kind, hi) && lo <= hi;
  return usable ? scale.range : std::nullopt;
}

/// Chooses powers of ten where labels would have long runs of zeros, which are hard to count.
bool is_plain(double size) { return 0.999e-3 < size && size < 1.001e5; }

// Below, a point's coordinates are its positions on two rulers: the area is the unit square.

bool is_gap(Point point) { return std::isnan(point.x) || std::isnan(point.y); }

bool is_inside(double position) { return -slack <= position && position <= 1 + slack; }

bool is_inside(Point point) { return is_inside(point.x) && is_inside(point.y); }

Point between(Point from, Point to, double t) {
  return {std::lerp(from.x, to.x, t), std::lerp(from.y, to.y, t)};
}

/// The part of the way from one position to another that is inside. If none is, lo exceeds hi.
Range part_inside(double from, double to) {
  if (from == to) return is_inside(from) ? Range{0, 1} : Range{1, 0};
  const double at_low = (-slack - from) / (to - from);
  const double at_high = (1 + slack - from) / (to - from);
  return {std::max(std::min(at_low, at_high), 0.0), std::min(std::max(at_low, at_high), 1.0)};
}

/// Adds what is inside of a segment. The last path ends at `from`, if that is inside.
void add_segment(std::vector<Path>& paths, Point from, Point to) {
  const Range across = part_inside(from.x, to.x);
  const Range up = part_inside(from.y, to.y);
  const double enters = std::max(across.lo, up.lo);
  const double leaves = std::min(across.hi, up.hi);
  if (enters > leaves) return;
  if (!is_inside(from)) paths.push_back({between(from, to, enters)});
  paths.back().push_back(between(from, to, leaves));
}

/// The ends of a ruler lie in the middle of the frame, which is just outside the area.
Point placed_in(const Rect& area, Point point) {
  return {area.left - 0.5 + point.x * (area.width + 1),
          area.bottom() + 0.5 - point.y * (area.height + 1)};
}

std::vector<Path> placed_in(const Rect& area, std::vector<Path> paths) {
  for (Path& path : paths) {
    for (Point& point : path) point = placed_in(area, point);
  }
  return paths;
}

}  // namespace

bool can_show(Kind kind, double value) {
  return std::isfinite(value) && (kind != Kind::logarithmic || value > 0);
}

Ruler::Ruler(const Scale& scale, std::span<const double> values) : kind_(scale.kind) {
  const std::optional<Range> chosen = chosen_range(scale);
  const std::optional<Range> range = chosen ? chosen : extent(values, kind_);
  blank_ = !range;
  if (!range) return;
  const Range ends = {coordinate(range->lo), coordinate(range->hi)};
  ends_ = opened(clamped(ends, logarithmic() ? most_decades : largest), kind_);
  if (!chosen) ends_ = rounded_out(ends_, kind_);
}

double Ruler::position(double value) const {
  if (!can_show(kind_, value)) return std::numeric_limits<double>::quiet_NaN();
  // The limit is far enough out to bend no line visibly, yet near enough for exact clipping.
  constexpr double far = 1e9;
  return std::clamp((coordinate(value) - ends_.lo) / length(), -far, far);
}

Ticks Ruler::ticks(int most) const {
  if (blank_) return {};
  if (logarithmic()) {
    const double lo = std::pow(10, ends_.lo);
    const double hi = std::pow(10, ends_.hi);
    const bool plain = is_plain(lo) && is_plain(hi);
    return log_ticks(lo, hi, most, plain ? Notation::decimal : Notation::scientific);
  }
  const double center = ends_.lo + length() / 2;
  if (kind_ == Kind::angle) return angle_ticks(center, length(), most);
  if (kind_ == Kind::angle_in_degrees) return degree_ticks(center, length(), most);
  const bool plain = is_plain(std::max(std::abs(ends_.lo), std::abs(ends_.hi)));
  return (plain ? linear_ticks : scientific_ticks)(center, length(), most);
}

Ruler Ruler::stretched_to(double length) const {
  const double margin = (length - this->length()) / 2;
  Ruler stretched = *this;
  stretched.ends_ = {ends_.lo - margin, ends_.hi + margin};
  if (logarithmic()) stretched.ends_ = clamped(stretched.ends_, most_decades + 1);
  return stretched;
}

double Ruler::coordinate(double value) const {
  if (kind_ == Kind::angle_in_degrees) return value / std::numbers::pi * 180;
  return logarithmic() ? std::log10(value) : value;
}

std::optional<Point> Projection::place(Point point) const {
  const Point here = {x.position(point.x), y.position(point.y)};
  return is_inside(here) ? std::optional(placed_in(area, here)) : std::nullopt;
}

std::vector<Path> Projection::dots(std::span<const Point> points) const {
  std::vector<Path> paths;
  for (const Point point : points) {
    if (const auto here = place(point)) paths.push_back({*here});
  }
  return paths;
}

std::vector<Path> Projection::lines(std::span<const Point> points) const {
  std::vector<Path> paths;
  Point last = {std::numeric_limits<double>::quiet_NaN(), 0};
  for (const Point point : points) {
    const Point here = {x.position(point.x), y.position(point.y)};
    if (!is_gap(last) && !is_gap(here)) {
      add_segment(paths, last, here);
    } else if (is_inside(here)) {
      paths.push_back({here});
    }
    last = here;
  }
  return placed_in(area, std::move(paths));
}

}  // namespace chaosmap::chart
