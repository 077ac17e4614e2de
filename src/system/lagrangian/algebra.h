// The atoms of one system's series, and the operations that make or look into atoms.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "system/lagrangian/definition.h"
#include "system/lagrangian/series.h"

namespace chaosmap::lagrangian {

/// A bit for each coordinate, then for each rate, and then for the time. The last bit is for the
/// accelerations and multipliers.
using Variables = std::bitset<2 * max_coordinates + 2>;

struct Atom {
  // clang-format off
  enum class Kind {
    variable,   ///< A coordinate, a rate or the time. Its index is its own number, and its bit.
    parameter,  ///< One that differs between starts. Its index is that of its quantity.
    unknown,    ///< An acceleration or, after those, a multiplier.
    bracket,    ///< Its argument, not multiplied out.
    sqrt, exp, log, tanh, abs, sign, power,
  };
  // clang-format on

  Kind kind;
  std::int32_t index = 0;
  std::vector<Series> arguments;
  Variables variables;  ///< Those that it depends on.
  int depth = 0;
};

/// Its operations throw BadInput once the system has grown past the limits. A result that is not
/// finite, as of a division by zero, has a coefficient that is not.
class Algebra {
 public:
  explicit Algebra(std::int32_t coordinates);

  const Atom& operator[](std::int32_t atom) const { return atoms_[atom]; }
  std::size_t size() const { return atoms_.size(); }

  // The numbers of the variables' atoms. A coordinate's is its own.
  std::int32_t rate(std::int32_t coordinate) const { return coordinates_ + coordinate; }
  std::int32_t time() const { return 2 * coordinates_; }
  bool is_coordinate(std::int32_t atom) const { return atom < coordinates_; }

  static Series series_of(std::int32_t atom) { return {{{{atom, 1}}}, F64x2(1)}; }
  Series parameter(std::int32_t quantity) {
    return series_of(find({Atom::Kind::parameter, quantity}));
  }
  Series unknown(std::int32_t index) { return series_of(find({Atom::Kind::unknown, index})); }

  Variables variables_of(const Factors& factors) const;
  Variables variables_of(const Series& series) const;
  bool has_rates(const Variables& variables) const { return (variables & rates_).any(); }
  static bool has_unknowns(const Variables& variables) { return variables[variables.size() - 1]; }

  Series product(const Series& a, const Series& b);
  Series power(const Series& base, int exponent);
  Series power(const Series& base, const Series& exponent);
  Series sin(const Series& angle) { return wave(angle, true); }
  Series cos(const Series& angle) { return wave(angle, false); }
  /// For the kinds of atom from `sqrt` to `sign`.
  Series function(Atom::Kind kind, const Series& argument);

  /// With respect to a variable, of a series with no unknowns.
  Series derivative(const Series& series, std::int32_t variable);
  /// The part of the total time derivative that has no accelerations.
  Series drift(const Series& series);
  Series time_derivative(const Series& series);

 private:
  std::int32_t find(Atom atom);
  /// The same value as a single term with no sine or cosine.
  Series bracketed(const Series& series);
  Series call(Atom::Kind kind, std::vector<Series> arguments);
  Series multiplied_out(const Series& a, const Series& b);
  bool may_cancel(const Series& series) const;
  Series wave(const Series& angle, bool is_sine);
  const Series& derivative_of_atom(std::int32_t atom, std::int32_t variable);

  std::int32_t coordinates_;
  Variables rates_;
  std::vector<Atom> atoms_;
  std::map<std::tuple<Atom::Kind, std::int32_t, std::vector<Series>>, std::int32_t> numbers_;
  std::map<std::pair<std::int32_t, std::int32_t>, Series> derivatives_;
  std::size_t work_ = 0;
};

}  // namespace chaosmap::lagrangian
