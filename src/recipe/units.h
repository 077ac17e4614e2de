// The units that may follow a number. Each is a multiple of the SI unit of some setting.
#pragma once

#include <string_view>

namespace chaosmap {

struct PhysicalUnit {
  /// What the size is a multiple of, where that is no decimal.
  enum class Constant { one, pi, degree };

  std::string_view si;         ///< As `Setting::unit` has it.
  std::string_view spellings;  ///< With spaces between. The usual one is first.
  std::string_view size = "1";
  Constant constant = Constant::one;

  std::string_view name() const { return spellings.substr(0, spellings.find(' ')); }
  bool is_si() const { return size == "1" && constant == Constant::one; }
};

/// Saved recipes may have these two on any number, so they are never refused for their kind.
inline constexpr PhysicalUnit radians{"rad", "rad"};
inline constexpr PhysicalUnit degrees{"rad", "deg", "1", PhysicalUnit::Constant::degree};

inline bool is_taken_anywhere(const PhysicalUnit* unit) {
  return unit == &radians || unit == &degrees;
}

/// Any other unit, or null. Letter case, spaces and signs of multiplication do not matter, but a
/// capital M in place of milli throws BadValue.
const PhysicalUnit* find_unit(std::string_view text);

/// Throws BadValue, naming both kinds, unless a number in `si` may have this unit or it is null.
/// An `si` that no unit has stands for a plain number.
void check_kind(const PhysicalUnit* unit, std::string_view si);

/// What `si` measures, as in "a length", or else "a plain number".
std::string_view kind_of(std::string_view si);

/// The usual units of that kind, as in "kg, g or lb". Empty for a plain number.
std::string_view usual_units(std::string_view si);

}  // namespace chaosmap
