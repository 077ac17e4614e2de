// A [system] table whose formulas have been parsed and whose names have been checked.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "recipe/system_table.h"
#include "system/lagrangian/formula.h"

namespace chaosmap::lagrangian {

inline constexpr int max_coordinates = 32;
inline constexpr int max_events = 64;
/// Of parameters, of `let` names, and of drawn points.
inline constexpr int max_entries = 500;

/// What a name stands for.
struct Meaning {
  // clang-format off
  enum class Kind {
    pi, parameter, time, coordinate, rate, let, let_rate, momentum, energy, multiplier,
  };
  // clang-format on

  Kind kind;
  std::int32_t index = 0;  ///< Among the parameters, coordinates, `let` names or constraints.
};

/// A start's quantities are the coordinates, then their rates, then the parameters, each in the
/// table's order. The energy follows them, and `quantities` does not count it.
class Definition {
 public:
  /// Throws BadInput for all that is wrong whatever the parameters' values.
  explicit Definition(SystemTable system);

  std::int32_t count() const { return static_cast<std::int32_t>(table.coordinates.size()); }
  std::int32_t quantities() const {
    return 2 * count() + static_cast<std::int32_t>(defaults.size());
  }

  std::optional<Meaning> meaning_of(std::string_view name) const;

  /// Parses what is given for a quantity: a formula of parameters. Throws BadInput.
  Formula parse_value(std::string text, std::string origin) const;

  /// Parses a formula that may name all that a trace's table has. Throws BadInput.
  Formula parse_reading(std::string text, std::string origin) const;

  SystemTable table;
  std::vector<bool> is_angle;     ///< For each coordinate.
  std::vector<Formula> defaults;  ///< For each parameter.
  std::vector<Formula> let;
  Formula lagrangian;
  std::optional<Formula> dissipation, period;
  std::vector<std::optional<Formula>> forces;  ///< For each coordinate.
  std::vector<Formula> constraints, events;
  std::vector<Formula> draw;  ///< x and then y of each point.

 private:
  void declare(const std::string& name, Meaning meaning, std::string_view list);
  void check_names(const Formula& formula, Meaning::Kind last_allowed) const;

  std::map<std::string, Meaning, std::less<>> meanings_;
};

}  // namespace chaosmap::lagrangian
