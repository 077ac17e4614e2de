// Numbers as people write them in physics: 2.5, 1e-3, 1/3, -pi/2, 3pi/4, 2*π, sqrt(2), 120deg, 1%,
// pi-0.01, 9.1cm. Their values are in SI units.
#pragma once

#include <string>
#include <string_view>

#include "base/errors.h"
#include "numbers/wide.h"
#include "recipe/units.h"

namespace chaosmap {

/// Text that is not the kind of value that was asked for. The message is advice alone: whoever
/// knows which setting the text was meant for turns it into an InvalidSetting.
class BadValue : public BadInput {
 public:
  using BadInput::BadInput;
};

/// Text that is no number at all. Whoever knows the setting can add its units to the advice.
class NotANumber : public BadValue {
 public:
  using BadValue::BadValue;
};

/// What a number says, before any rounding: ±numerator / denominator, in some unit, plus an
/// offset. The decimals stay text so that a wider type than double can have all their digits.
struct NumberForm {
  enum class Unit { one, pi, degree, percent };

  bool negative = false;
  std::string numerator = "1";
  std::string denominator = "1";
  Unit unit = Unit::one;
  std::string offset;  ///< With its own sign, and outside the unit. Empty if there is none.
  /// The unit that was typed, if any. The fields above already allow for its size.
  const PhysicalUnit* measured_in = nullptr;
};

/// Throws BadValue unless the whole text is one number, with a unit of any kind or none. No locale
/// affects it.
NumberForm parse_number_form(std::string_view text);

/// Always finite, or else throws BadValue. `-x` is exactly the negation of `x`, so that a window
/// typed symmetric is symmetric, and `180deg` is exactly `pi`.
double to_double(const NumberForm& form);

inline double parse_number(std::string_view text) { return to_double(parse_number_form(text)); }

/// As `to_double`, to twice the digits. This rounds once and `to_double` after each operation, so
/// `hi` may differ from that in the last place.
Wide to_wide(const NumberForm& form);

inline Wide parse_wide(std::string_view text) { return to_wide(parse_number_form(text)); }

/// How much of a Wide is rounding, as a share of its size.
inline constexpr double wide_rounding = 0x1p-105;

/// The shortest decimal within `wide_rounding` of a finite value, so 0.3 comes back as `0.3`.
std::string format_wide(Wide value);

}  // namespace chaosmap
