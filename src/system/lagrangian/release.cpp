#include "system/lagrangian/release.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <numeric>

#include "numbers/quadratic-inl.h"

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
  const auto energy = static_cast<std::int32_t>(equations.values.size());
  std::vector<std::int32_t> quantities;
  if (equations.given.own_start) {
    quantities.resize(energy + 1);
    std::iota(quantities.begin(), quantities.end(), 0);
    return quantities;
  }
  if (equations.given.solved) quantities.push_back(energy);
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
  if (equations.given.own_start) {
    std::vector<Real> quantities;
    quantities.reserve(inputs.size());
    for (const auto& [quantity, input] : inputs) quantities.push_back(input.value);
    for (std::int32_t i = 0; const Real& part : equations.given.own_start(quantities)) {
      (i++ < equations.count ? coordinates : rates).push_back(tape::without_tangent(part));
    }
    return;
  }
  for (std::int32_t i = 0; i < 2 * equations.count; ++i) {
    const std::optional<Series>& value = equations.values[i];
    (i < equations.count ? coordinates : rates).push_back(value ? blank(*value) : inputs[i]);
  }
  if (const std::optional<std::int32_t> solved = equations.given.solved) {
    take_up_energy(equations, rates, *solved, inputs.rbegin()->second.value);
  } else {
    rates = rates_for(equations, rates);
  }
}

/// All the rates are linear in the solved one, and the energy is quadratic in them. So its slope
/// and its curvature along that line follow from tangents.
void Release::take_up_energy(const Equations& equations, std::vector<Number> stated,
                             std::int32_t solved, const Real& energy) {
  stated[solved] = Number(Real(0), Real(1));
  const std::vector<Number> line = rates_for(equations, stated);
  Evaluator evaluate = at_point(blank, coordinates, line, Real(0));
  Real curvature(0);
  for (std::int32_t i = 0; i < equations.count; ++i) {
    curvature = fma(evaluate(equations.momenta[i]).delta, line[i].delta, curvature);
  }
  const auto [at_zero, slope] = evaluate(equations.energy);
  const Real rate = physics::greater_root(curvature, slope, Real(2) * (at_zero - energy));
  for (std::int32_t i = 0; i < equations.count; ++i) {
    rates[i] = tape::without_tangent(fma(rate, line[i].delta, line[i].value));
  }
}

tape::Condition Release::is_forbidden(const Equations& equations) const {
  const std::optional<std::int32_t> solved = equations.given.solved;
  const Real size = solved ? absolute(Real(rates[*solved].value.hi())) : Real(0);
  return select(size < Real(HUGE_VAL), Real(0), Real(-1)) < Real(0);
}

/// The momenta are linear in the rates, and the mass matrix has the factors.
std::vector<Number> Release::rates_for(const Equations& equations,
                                       std::vector<Number> stated) const {
  std::vector<std::int32_t> open;
  std::vector<Number> others = stated;
  for (std::int32_t i = 0; i < equations.count; ++i) {
    if (!equations.given.is_momentum[i]) continue;
    open.push_back(i);
    others[i] = Number(0);
  }
  Evaluator evaluate = at_point(blank, coordinates, others, Real(0));
  std::vector<Number> missing;
  missing.reserve(open.size());
  for (const std::int32_t i : open) missing.push_back(stated[i] - evaluate(equations.momenta[i]));
  const std::vector<Number> solved = evaluate.factorized(open).solve(missing);
  for (std::size_t k = 0; k < open.size(); ++k) stated[open[k]] = solved[k];
  return stated;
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
  if (motion.equations().given.projects_starts) {
    return motion.onto_constraints(blank, motion.state_of(blank, coordinates, rates, Real(0)));
  }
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
