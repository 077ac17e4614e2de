// Numbers as people write them in physics: 2.5, 1e-3, 1/3, -pi/2, 3pi/4, 2*π, 120deg.
#pragma once

#include <string>
#include <string_view>

#include "support/errors.h"

namespace chaosmap {

/// Text that is not the kind of value that was asked for. The message is advice alone: whoever
/// knows which setting the text was meant for turns it into an InvalidSetting.
class BadValue : public BadInput {
 public:
  using BadInput::BadInput;
};

/// What a number says, before any rounding: ±numerator / denominator, in some unit. The decimals
/// stay text so that a wider type than double can have all their digits.
struct NumberForm {
  enum class Unit { one, pi, degree };

  bool negative = false;
  std::string numerator = "1";
  std::string denominator = "1";
  Unit unit = Unit::one;
};

/// Throws BadValue unless the whole text is one number. No locale affects it.
NumberForm parse_number_form(std::string_view text);

/// Always finite, or else throws BadValue. `-x` is exactly the negation of `x`, so that a window
/// typed symmetric is symmetric, and `180deg` is exactly `pi`.
double to_double(const NumberForm& form);

inline double parse_number(std::string_view text) { return to_double(parse_number_form(text)); }

}  // namespace chaosmap
