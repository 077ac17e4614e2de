#include "system/lagrangian/release.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>

namespace chaosmap::lagrangian {
namespace {

Real total_size(const std::vector<Number>& numbers) {
  Real sum(0);
  for (const Number& number : numbers) sum = sum + absolute(number.value);
  return sum;
}

/// A bound on the potential while this angle is at pi: each wave that is left has its least value.
Real least_potential(const Equations& equations, Evaluator& evaluate, std::int32_t upright) {
  Series potential;
  for (const auto& [monomial, coefficient] : equations.energy.terms()) {
    if (equations.algebra.variables_of(monomial.powers).any()) continue;
    Monomial rest = monomial;
    const auto own = std::ranges::find(rest.angle, upright, &Factor::atom);
    const bool turns_over = own != rest.angle.end() && own->count % 2 != 0;
    if (own != rest.angle.end()) rest.angle.erase(own);
    potential.add(rest, turns_over ? -F64x2(coefficient) : F64x2(coefficient));
  }
  Real least(0);
  for (const auto& [monomial, coefficient] : potential.terms()) {
    const Real amplitude = evaluate(Series({monomial.powers}, F64x2(coefficient))).value;
    least = least + (monomial.angle.empty() ? amplitude : -absolute(amplitude));
  }
  return least;
}

}  // namespace

std::vector<std::int32_t> quantities_read(const Equations& equations) {
  std::vector<std::int32_t> quantities;
  for (std::int32_t i = 0; i < 2 * equations.count; ++i) {
    if (!equations.values[i]) quantities.push_back(i);
  }
  for (std::int32_t atom = 0; atom < std::ssize(equations.algebra); ++atom) {
    const Atom& parameter = equations.algebra[atom];
    if (parameter.kind == Atom::Kind::parameter) quantities.push_back(parameter.index);
  }
  return quantities;
}

std::vector<double> release_inputs(const Equations& equations, const Start& start) {
  std::vector<double> words;
  for (const std::int32_t quantity : quantities_read(equations)) {
    words.insert(words.end(), {start[quantity].hi, start[quantity].lo});
  }
  return words;
}

Release::Release(const Equations& equations, tape::Function& function) : blank(equations) {
  std::map<std::int32_t, Number> inputs;
  for (const std::int32_t quantity : quantities_read(equations)) {
    inputs[quantity] = tape::without_tangent(function.two_word_input());
  }
  for (std::int32_t atom = 0; atom < std::ssize(equations.algebra); ++atom) {
    const Atom& parameter = equations.algebra[atom];
    if (parameter.kind == Atom::Kind::parameter) blank.set(atom, inputs[parameter.index]);
  }
  for (std::int32_t i = 0; i < 2 * equations.count; ++i) {
    const std::optional<Series>& value = equations.values[i];
    (i < equations.count ? coordinates : rates).push_back(value ? blank(*value) : inputs[i]);
  }
  solve_for_rates(equations);
}

/// The momenta are linear in the rates, and the mass matrix has the factors.
void Release::solve_for_rates(const Equations& equations) {
  std::vector<std::int32_t> open;
  std::vector<Number> others = rates;
  for (std::int32_t i = 0; i < equations.count; ++i) {
    if (!equations.is_momentum[i]) continue;
    open.push_back(i);
    others[i] = Number(0);
  }
  Evaluator evaluate = at_point(blank, coordinates, others, Real(0));
  std::vector<Number> missing;
  missing.reserve(open.size());
  for (const std::int32_t i : open) missing.push_back(rates[i] - evaluate(equations.momenta[i]));
  const std::vector<Number> solved = evaluate.factorized(open).solve(missing);
  for (std::size_t k = 0; k < open.size(); ++k) rates[open[k]] = solved[k];
}

std::vector<Real> Release::violations(const Equations& equations) const {
  Evaluator evaluate = at_point(blank, coordinates, rates, Real(0));
  std::vector<Real> shares;
  for (std::size_t row = equations.count; const auto& [value, rate] : equations.constraints) {
    // The terms may all be near zero, but rounding in any coordinate could still have moved it.
    const Real slope = total_size(evaluate(equations.matrix[row++]));
    const auto add = [&](const Series& residual, const std::vector<Number>& variables) {
      const Real size = absolute(evaluate(residual).value);
      const Real share = size / fma(slope, total_size(variables), evaluate.magnitude(residual));
      shares.push_back(select(Real(0) < size, share, size));
    };
    add(value, coordinates);
    add(rate, rates);
  }
  return shares;
}

State Release::state(const Motion& motion) const {
  std::vector<Number> checked = rates;
  for (const Real& violation : violations(motion.equations())) {
    checked[0].value = select(Real(constraint_tolerance) < violation, Real(NAN), checked[0].value);
  }
  return motion.state_of(blank, coordinates, checked, Real(0));
}

/// The potential must be a sum of sines and cosines of the coordinates, and the rest kinetic.
bool has_flip_barrier(const Equations& equations) {
  const Algebra& algebra = equations.algebra;
  const auto is_bounded = [&](const Series::Terms::value_type& term) {
    int degree = 0;
    for (const auto& [atom, count] : term.first.powers) {
      if (!algebra.has_rates(algebra[atom].variables)) continue;
      if (algebra[atom].kind != Atom::Kind::variable) return false;
      degree += count;
    }
    const auto is_coordinate = [&](const Factor& f) { return algebra.is_coordinate(f.atom); };
    return degree == 2 || (algebra.variables_of(term.first.powers).none() &&
                           std::ranges::all_of(term.first.angle, is_coordinate));
  };
  return equations.conserves_energy() && equations.constraints.empty() &&
         std::ranges::all_of(equations.energy.terms(), is_bounded);
}

Real flip_barrier(const Equations& equations, Evaluator& evaluate,
                  const std::vector<std::int32_t>& angles) {
  if (angles.empty() || !has_flip_barrier(equations)) return Real(-HUGE_VAL);
  Real barrier = least_potential(equations, evaluate, angles.front());
  for (const std::int32_t angle : angles) {
    barrier = physics::lesser(least_potential(equations, evaluate, angle), barrier);
  }
  // With a negative inertia, the kinetic energy could pay for any height.
  return select(Real(0) < evaluate.factorized().least_pivot(), barrier, Real(-HUGE_VAL));
}

}  // namespace chaosmap::lagrangian
