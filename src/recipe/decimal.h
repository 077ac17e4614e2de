#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "numbers/wide.h"

namespace chaosmap {

/// A decimal of any length, with arithmetic as it is done on paper. Every double is one, so it
/// takes numbers between text and Wide with a single rounding. It is too slow for other work.
class Decimal {
 public:
  /// Enough that what lies beyond them cannot matter to a Wide, even after much has cancelled.
  static constexpr int guarded_digits = 64;

  Decimal() = default;
  /// Digits with an optional sign, point and exponent. The caller has checked their form and size.
  explicit Decimal(std::string_view text);
  /// Exactly, for finite values.
  explicit Decimal(double value);
  explicit Decimal(Wide value);

  /// The nearest, which out of range is zero or infinite.
  double to_double() const;
  Wide to_wide() const;

  /// Every digit, with an exponent only in place of many zeros: `-0.25`, `1.5e-22`.
  std::string text() const;

  /// To so many significant digits, with halves going away from zero.
  Decimal rounded(int digits) const;

  /// The number with the fewest significant digits that is within `tolerance` of this one.
  Decimal roundest(double tolerance) const;

  /// The square root to `guarded_digits`, of zero or of a number that is a positive, normal double.
  Decimal root() const;

  // Exact, but for the quotient, which has `guarded_digits` and needs a divisor that is not zero.
  friend Decimal operator-(Decimal a);
  friend Decimal operator+(const Decimal& a, const Decimal& b);
  friend Decimal operator-(const Decimal& a, const Decimal& b) { return a + -b; }
  friend Decimal operator*(const Decimal& a, const Decimal& b);
  friend Decimal operator/(const Decimal& a, const Decimal& b);

 private:
  /// The sum of columns[i] 10^(exponent + i), for columns of any size and sign.
  Decimal(std::vector<int> columns, int exponent);

  bool is_negative() const { return !digits_.empty() && digits_.back() < 0; }
  int length() const { return static_cast<int>(digits_.size()); }
  /// The power of ten that the leading digit counts.
  int decade() const { return exponent_ + length() - 1; }

  /// Lowest first, each with the number's sign, and no zero at either end.
  std::vector<int> digits_;
  int exponent_ = 0;
};

}  // namespace chaosmap
