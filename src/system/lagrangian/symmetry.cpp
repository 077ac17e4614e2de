#include "system/lagrangian/symmetry.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

namespace chaosmap::lagrangian {
namespace {

/// What the mirror multiplies a series by: 1, -1, or 0 if it does something else to it. Rounding to
/// nearest treats both signs alike, so that holds for the bits too.
class Parities {
 public:
  explicit Parities(const Algebra& algebra) : algebra_(algebra) {
    for (std::int32_t atom = 0; atom < std::ssize(algebra); ++atom) atoms_.push_back(of_atom(atom));
  }

  bool has(const Series& series, int parity) const {
    return std::ranges::all_of(series.terms(),
                               [&](const auto& term) { return of_term(term.first) == parity; });
  }

 private:
  int of_atom(std::int32_t number) const {
    const Atom& atom = algebra_[number];
    if (atom.kind == Atom::Kind::variable) return number == algebra_.time() ? 1 : -1;
    if (atom.kind == Atom::Kind::unknown) return 0;
    if (std::ranges::all_of(atom.arguments, [&](const Series& x) { return has(x, 1); })) return 1;
    if (!has(atom.arguments.front(), -1)) return 0;
    if (atom.kind == Atom::Kind::abs) return 1;
    const bool is_odd = atom.kind == Atom::Kind::bracket || atom.kind == Atom::Kind::tanh ||
                        atom.kind == Atom::Kind::sign;
    return is_odd ? -1 : 0;
  }

  int of_term(const Monomial& monomial) const {
    int parity = 1;
    for (const auto& [atom, count] : monomial.powers) {
      parity *= count % 2 == 0 ? atoms_[atom] * atoms_[atom] : atoms_[atom];
    }
    if (monomial.angle.empty()) return parity;
    const int of_angle = atoms_[monomial.angle.front().atom];
    const auto is_alike = [&](const Factor& factor) { return atoms_[factor.atom] == of_angle; };
    if (of_angle == 0 || !std::ranges::all_of(monomial.angle, is_alike)) return 0;
    return monomial.is_sine ? parity * of_angle : parity;
  }

  const Algebra& algebra_;
  std::vector<int> atoms_;
};

}  // namespace

bool is_mirror_symmetric(const Equations& equations, const Plane& plane) {
  if (equations.given.solved) return false;  // Both of a mirrored pair take the greater root.
  const Start center = plane.center();
  for (std::int32_t i = 0; i < 2 * equations.count; ++i) {
    const std::optional<Series>& value = equations.values[i];
    if (value ? !value->is_zero() : center[i] != Wide{}) return false;
  }
  for (const PlaneAxis& axis : {plane.x, plane.y}) {
    if (axis.quantity >= 2 * equations.count || axis.logarithmic) return false;
  }

  const Parities parities(equations.algebra);
  const auto all_have = [&](const std::vector<Series>& list, int parity) {
    return std::ranges::all_of(list, [&](const Series& x) { return parities.has(x, parity); });
  };
  return equations.constraints.empty() && all_have(equations.right_side, -1) &&
         all_have(equations.momenta, -1) &&
         (!equations.conserves_energy() || parities.has(equations.energy, 1)) &&
         std::ranges::all_of(equations.matrix, [&](const auto& row) { return all_have(row, 1); });
}

}  // namespace chaosmap::lagrangian
