// One row of a schema, and the checking of a value against it.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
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

// These are far beyond real use, yet near enough to 1 that products of a few of them stay finite.
constexpr Limits parameter_limits{.least = 1e-9, .most = 1e9};
constexpr Limits coordinate_limits{.least = -1e6, .most = 1e6};

/// A number that may differ from one start to the next, and so can be an axis.
struct Quantity {
  enum class Role { none, angle, position, rate, parameter, energy };

  std::int32_t index = -1;  ///< In a start, which has the coordinates, their rates, then the rest.
  Role role = Role::none;
  std::string_view symbol;
  std::string_view title;        ///< For an axis, with its unit.
  std::string_view usual_range;  ///< An interesting range, for an axis that is given none.
  std::string_view meaning;      ///< For messages, if the setting's name would not be clear.
};

/// What the setting for a name of a [system] table begins with. So `set.size` is a system's own
/// quantity, whose letter case matters, and `size` is still the map's.
inline constexpr std::string_view set_prefix = "set.";

struct Setting {
  /// A `palette` is one of its choices, which may be reversed, or else colours of its own.
  enum class Kind { number, integer, boolean, choice, range, point, size, text, color, palette };
  enum class Decides { values, checks, picture };

  std::string_view name;
  std::vector<std::string_view> aliases;
  Kind kind = Kind::number;
  std::string_view default_text;  ///< Empty if there is no default.
  /// Without `auto`. A setting of another kind takes these words besides its numbers.
  std::vector<Choice> choices;
  Limits limits;
  bool allows_auto = false;
  /// It applies, and so is written in a recipe, only if it is given.
  bool is_optional = false;
  /// The settings that this is another way to give. Its default counts only once that way is taken.
  std::vector<std::string_view> instead_of;
  Decides decides = Decides::values;
  std::string_view unit;
  std::string_view group;  ///< A heading for the help. The rows of a group are adjacent.
  std::string help;
  std::string_view placeholder;  ///< For the help, where the choices are too many to list.
  bool allows_percent = false;   ///< Elsewhere `50%` would seem to mean half of what it was.
  bool wide = false;             ///< A range whose ends need not differ as doubles.
  /// For a setting of `verify` or `refine` that the first release lacked: the value it implied.
  std::string_view formerly;
  bool on_an_axis = false;      ///< Its unit is an axis's, which only the whole recipe tells.
  bool takes_any_unit = false;  ///< A [system] table does not say what its quantities measure.
  bool exact_choices = false;   ///< The choices are a system's names, in which `M` is not `m`.
  /// What to do instead, where such a value is past the limits but people have a reason to try it.
  std::string_view if_zero, if_negative;
  /// The setting that this one is added to. If that is not zero, giving even the default matters.
  std::string_view adds_to;
  Quantity quantity;
  /// If this is set, a value may be a formula, and this tells which are. It throws BadInput for
  /// text that is neither a formula nor a number.
  std::function<bool(std::string_view)> reads_as_formula;

  /// Whether `--set` and [set] give it, as they do every quantity of a [system] table.
  bool is_given_by_set() const { return name.starts_with(set_prefix); }
  /// As axes, formulas and [set] have it, which is without `set_prefix`.
  std::string_view plain_name() const {
    return is_given_by_set() ? name.substr(set_prefix.size()) : name;
  }
  bool is_formula(std::string_view text) const {
    return reads_as_formula && reads_as_formula(text);
  }
  bool lists_choices() const { return kind == Kind::choice || kind == Kind::palette; }
  bool is_quantity() const { return quantity.role != Quantity::Role::none; }
  bool is_angle() const { return quantity.role == Quantity::Role::angle; }
};

/// Whether the two say the same thing in different ways, as `span` and `x-range` do.
bool are_alternatives(const Setting& a, const Setting& b);

/// What to type, for the help: `LO:HI`, `point|rods`, `auto|NUMBER`.
std::string placeholder(const Setting& setting);

/// The flag that gives this value, for a message: `--size 512` or `--set k=40`.
std::string flag_text(std::string_view name, std::string_view value);

/// Checks a value and gives it back as recipes hold it: in lower-case ASCII without spaces, a
/// choice by its own name, a number with every digit and the unit that were typed. A formula keeps
/// its letter case and its spaces. Throws BadInput, which but for a formula is InvalidSetting.
std::string canonical_value(const Setting& setting, std::string_view text);

}  // namespace chaosmap
