#include "recipe/decimal.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <ranges>
#include <utility>

#include "recipe/text.h"

namespace chaosmap {
namespace {

/// No double has more significant digits than this.
constexpr int longest_double = 767;

int sign_of_leading(const std::vector<int>& columns) {
  for (const int column : std::views::reverse(columns)) {
    if (column != 0) return column < 0 ? -1 : 1;
  }
  return 1;
}

/// Leaves each column from -9 to 9. The leading one then outweighs the rest, so it has the sign.
void carry(std::vector<int>& columns) {
  int carried = 0;
  for (int& column : columns) {
    carried += column;
    column = carried % 10;
    carried /= 10;
  }
  for (; carried != 0; carried /= 10) columns.push_back(carried % 10);
}

/// Gives every column the sign of the whole.
void borrow(std::vector<int>& columns) {
  const int sign = sign_of_leading(columns);
  for (std::size_t i = 0; i + 1 < columns.size(); ++i) {
    if (sign * columns[i] >= 0) continue;
    columns[i] += 10 * sign;
    columns[i + 1] -= sign;
  }
}

}  // namespace

Decimal::Decimal(std::vector<int> columns, int exponent) : digits_(std::move(columns)) {
  carry(digits_);
  borrow(digits_);
  while (!digits_.empty() && digits_.back() == 0) digits_.pop_back();
  if (digits_.empty()) return;
  const auto lowest = std::ranges::find_if(digits_, [](int digit) { return digit != 0; });
  exponent_ = exponent + static_cast<int>(lowest - digits_.begin());
  digits_.erase(digits_.begin(), lowest);
}

Decimal::Decimal(std::string_view text) {
  const std::string_view mantissa = text.substr(0, text.find('e'));
  std::string_view power = text.substr(std::min(mantissa.size() + 1, text.size()));
  if (power.starts_with('+')) power.remove_prefix(1);

  const int sign = text.starts_with('-') ? -1 : 1;
  std::vector<int> columns;
  int places = 0;
  for (const char c : std::views::reverse(mantissa)) {
    if (c == '.') places = static_cast<int>(columns.size());
    if (is_digit(c)) columns.push_back(sign * (c - '0'));
  }
  *this = Decimal(std::move(columns), -places);
  if (digits_.empty()) return;  // Zero may have any exponent, even one that no int holds.

  int exponent = 0;
  std::from_chars(power.data(), power.data() + power.size(), exponent);
  exponent_ += exponent;
}

Decimal::Decimal(double value) : Decimal(fmt::format("{:.{}e}", value, longest_double - 1)) {}

Decimal::Decimal(Wide value) : Decimal(Decimal(value.hi) + Decimal(value.lo)) {}

double Decimal::to_double() const {
  const std::string digits = text();
  // Out of range, from_chars leaves this as it is.
  double value = decade() > 0 ? std::numeric_limits<double>::infinity() : 0;
  if (is_negative()) value = -value;
  std::from_chars(digits.data(), digits.data() + digits.size(), value);
  return value;
}

Wide Decimal::to_wide() const {
  const double hi = to_double();
  return {.hi = hi, .lo = std::isfinite(hi) ? (*this - Decimal(hi)).to_double() : 0};
}

std::string Decimal::text() const {
  if (digits_.empty()) return "0";
  const bool scientific = decade() < -4 || decade() >= 16;
  const int units = scientific ? decade() : 0;
  std::string text = is_negative() ? "-" : "";
  for (int place = std::max(decade(), units); place >= std::min(exponent_, units); --place) {
    if (place == units - 1) text += '.';
    const bool held = place >= exponent_ && place <= decade();
    text += static_cast<char>('0' + (held ? std::abs(digits_[place - exponent_]) : 0));
  }
  return scientific ? fmt::format("{}e{}", text, units) : text;
}

Decimal Decimal::rounded(int digits) const {
  const int dropped = length() - digits;
  if (dropped <= 0) return *this;
  std::vector<int> kept(digits_.begin() + dropped, digits_.end());
  kept.front() += digits_[dropped - 1] / 5;
  return {std::move(kept), exponent_ + dropped};
}

Decimal Decimal::roundest(double tolerance) const {
  for (int digits = 1; digits < length(); ++digits) {
    Decimal candidate = rounded(digits);
    if (std::abs((candidate - *this).to_double()) <= tolerance) return candidate;
  }
  return *this;
}

Decimal Decimal::root() const {
  if (digits_.empty()) return {};
  Decimal root(fmt::to_string(std::sqrt(to_double())));
  // Each of Newton's steps doubles the digits that are right, and a double starts with 15.
  for (int step = 0; step < 3; ++step) {
    root = ((root + *this / root) * Decimal("0.5")).rounded(guarded_digits);
  }
  return root;
}

Decimal operator-(Decimal a) {
  for (int& digit : a.digits_) digit = -digit;
  return a;
}

Decimal operator+(const Decimal& a, const Decimal& b) {
  const int lowest = std::min(a.exponent_, b.exponent_);
  std::vector<int> columns(std::max(a.decade(), b.decade()) - lowest + 1);
  for (const Decimal* term : {&a, &b}) {
    for (int i = 0; i < term->length(); ++i) {
      columns[term->exponent_ - lowest + i] += term->digits_[i];
    }
  }
  return {std::move(columns), lowest};
}

Decimal operator*(const Decimal& a, const Decimal& b) {
  std::vector<int> columns(a.digits_.size() + b.digits_.size());
  for (int i = 0; i < a.length(); ++i) {
    for (int j = 0; j < b.length(); ++j) columns[i + j] += a.digits_[i] * b.digits_[j];
  }
  return {std::move(columns), a.exponent_ + b.exponent_};
}

/// Long division: a digit counts how often the shifted divisor can be taken from what is left.
Decimal operator/(const Decimal& a, const Decimal& b) {
  const int sign = a.is_negative() == b.is_negative() ? 1 : -1;
  Decimal rest = a.is_negative() ? -a : a;
  Decimal divisor = b.is_negative() ? -b : b;
  const int highest = a.decade() - b.decade();
  divisor.exponent_ += highest;

  std::vector<int> columns(Decimal::guarded_digits + 1);  // The leading one may stay zero.
  for (int i = Decimal::guarded_digits; i >= 0 && rest.length() > 0; --i, --divisor.exponent_) {
    for (Decimal less = rest - divisor; !less.is_negative(); less = less - divisor) {
      rest = less;
      columns[i] += sign;
    }
  }
  return {std::move(columns), highest - Decimal::guarded_digits};
}

}  // namespace chaosmap
