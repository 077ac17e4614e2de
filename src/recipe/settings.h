// Each setting is declared once, as a row of one table. Flags, help and recipes all come from it.
#pragma once

#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace chaosmap {

struct Choice {
  std::string_view name;
  std::vector<std::string_view> aliases;
};

/// Inclusive bounds on a number or an integer, and on both parts of a range or a point.
struct Limits {
  double least = std::numeric_limits<double>::lowest();
  double most = std::numeric_limits<double>::max();
  bool or_zero = false;
};

struct Setting {
  enum class Kind { number, integer, boolean, choice, range, point, size };
  enum class Decides { values, picture };

  std::string_view name;
  std::vector<std::string_view> aliases;
  Kind kind = Kind::number;
  std::string_view default_text;  ///< Empty if there is no default.
  std::vector<Choice> choices;    ///< Without `auto`.
  Limits limits;
  bool allows_auto = false;
  /// The settings that this is another way to give. Its default counts only once that way is taken.
  std::vector<std::string_view> instead_of;
  Decides decides = Decides::values;
  std::string_view unit;
  std::string_view group;  ///< A heading for the help. The rows of a group are adjacent.
  std::string_view help;
  std::string_view placeholder;  ///< For the help, where the choices are too many to list.
  bool allows_percent = false;   ///< Elsewhere `50%` would seem to mean half of what it was.
  bool wide = false;             ///< A range whose ends need not differ as doubles.
  /// For a setting of `verify` and `refine` that the first release lacked: what that did.
  std::string_view formerly;
  bool on_an_axis = false;  ///< Its unit is an axis's, which only the whole recipe tells.
  /// What to do instead, where such a value is past the limits but people have a reason to try it.
  std::string_view if_zero, if_negative;
};

/// In the order in which help and recipes list them.
std::span<const Setting> all_settings();

/// The setting with this name or alias, in any spelling that `normalized_key` takes. Throws
/// BadInput if there is none, with a suggestion for a near miss.
const Setting& find_setting(std::string_view key);

/// Whether the two say the same thing in different ways, as `phi` and `theta2` do.
bool are_rivals(const Setting& a, const Setting& b);

/// What to type, for the help: `LO:HI`, `point|rods`, `auto|NUMBER`.
std::string placeholder(const Setting& setting);

/// Checks a value and gives it back as recipes hold it: in lower-case ASCII without spaces, a
/// choice by its own name, a number with every digit and the unit that were typed. Throws
/// InvalidSetting.
std::string canonical_value(const Setting& setting, std::string_view text);

}  // namespace chaosmap
