#include "system/lagrangian/equations.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "system/lagrangian/translator.h"

namespace chaosmap::lagrangian {
namespace {

/// Fills in an Equations, one kind of formula after another.
class Derivation {
 public:
  Derivation(Equations& equations, const Definition& definition, Translator& translator)
      : e_(equations), algebra_(equations.algebra), definition_(definition), read_(translator) {}

  void add_lagrangian() {
    const Formula& formula = definition_.lagrangian;
    const Series lagrangian = without_unknowns(formula);
    e_.driven = algebra_.variables_of(lagrangian)[algebra_.time()];
    e_.energy = -lagrangian;
    for (std::int32_t i = 0; i < e_.count; ++i) {
      const Series& momentum =
          e_.momenta.emplace_back(algebra_.derivative(lagrangian, algebra_.rate(i)));
      add_inertia(i);
      for (const auto& [monomial, coefficient] : momentum.terms()) {
        e_.energy.add(
            {combined(monomial.powers, {{algebra_.rate(i), 1}}), monomial.angle, monomial.is_sine},
            F64x2(coefficient));
      }
      e_.right_side.push_back(algebra_.derivative(lagrangian, i));
      e_.right_side.back().add(algebra_.drift(momentum), F64x2(-1));
    }
    read_.define_momenta(e_.momenta, e_.energy);
  }

  void add_forces() {
    const Series dissipation =
        definition_.dissipation ? without_unknowns(*definition_.dissipation) : Series();
    for (std::int32_t i = 0; i < e_.count; ++i) {
      const Series friction = algebra_.derivative(dissipation, algebra_.rate(i));
      const std::optional<Formula>& formula = definition_.forces[i];
      const Series force = formula ? without_unknowns(*formula) : Series();
      e_.right_side[i].add(force - friction);
      e_.driven |= !force.is_zero();
      e_.damped |= !friction.is_zero() || algebra_.has_rates(algebra_.variables_of(force));
    }
  }

  void add_constraint(const Formula& formula) {
    const Series value = without_unknowns(formula);
    const Variables variables = algebra_.variables_of(value);
    if (algebra_.has_rates(variables)) {
      formula.refuse("it has a rate in it, and a constraint may name only coordinates and t");
    }
    e_.driven |= variables[algebra_.time()];
    std::vector<Series> row(e_.matrix.size() + 1);
    for (std::int32_t i = 0; i < e_.count; ++i) row[i] = algebra_.derivative(value, i);
    if (std::ranges::all_of(row, &Series::is_zero)) formula.refuse("it depends on no coordinate");
    e_.matrix.push_back(std::move(row));
    e_.constraints.push_back({value, algebra_.drift(value)});
    e_.right_side.push_back(-algebra_.drift(e_.constraints.back().rate));
  }

 private:
  Series without_unknowns(const Formula& formula) {
    Series series = read_.series_of(formula);
    if (Algebra::has_unknowns(algebra_.variables_of(series))) {
      formula.refuse(
          "it depends on an acceleration or a multiplier, which follow from it; the _dot of a name "
          "that has a rate in it is an acceleration");
    }
    return series;
  }

  void add_inertia(std::int32_t i) {
    const std::vector<std::string>& names = definition_.table.coordinates;
    std::vector<Series>& row = e_.matrix.emplace_back(i + 1);
    for (std::int32_t j = i; j >= 0; --j) {
      row[j] = algebra_.derivative(e_.momenta[i], algebra_.rate(j));
      if (algebra_.has_rates(algebra_.variables_of(row[j])) || has_kink(e_.momenta[i])) {
        definition_.lagrangian.refuse(fmt::format(
            "it is not quadratic in the rates, as it must be; see its terms in {}_dot", names[i]));
      }
    }
    if (!row[i].is_zero()) return;
    definition_.lagrangian.refuse(fmt::format(
        "{0} has no inertia: it needs a term in {0}_dot^2 whose factor is not zero", names[i]));
  }

  /// Whether it has the sign of a rate, as from abs(x_dot). The derivative of that is zero, so the
  /// mass matrix would not show that the Lagrangian is not quadratic.
  bool has_kink(const Series& series) const {
    return std::ranges::any_of(series.terms(), [&](const auto& term) {
      return std::ranges::any_of(term.first.powers, [&](const Factor& factor) {
        const Atom& atom = algebra_[factor.atom];
        return atom.kind == Atom::Kind::sign && algebra_.has_rates(atom.variables);
      });
    });
  }

  Equations& e_;
  Algebra& algebra_;
  const Definition& definition_;
  Translator& read_;
};

}  // namespace

bool Equations::depends_on(std::int32_t quantity) const {
  std::vector<bool> has_it;  // For each atom. Those in its arguments come before it.
  const auto is_in = [&](const Series& series) {
    const auto in_factor = [&](const Factor& factor) -> bool { return has_it[factor.atom]; };
    return std::ranges::any_of(series.terms(), [&](const auto& term) {
      return std::ranges::any_of(term.first.powers, in_factor) ||
             std::ranges::any_of(term.first.angle, in_factor);
    });
  };
  for (std::int32_t number = 0; number < std::ssize(algebra); ++number) {
    const Atom& atom = algebra[number];
    has_it.push_back(atom.kind == Atom::Kind::parameter
                         ? atom.index == quantity
                         : std::ranges::any_of(atom.arguments, is_in));
  }
  return std::ranges::any_of(right_side, is_in) ||
         std::ranges::any_of(matrix,
                             [&](const auto& row) { return std::ranges::any_of(row, is_in); });
}

Equations::Equations(const Definition& definition, Given choices, std::span<const Start> corners)
    : algebra(definition.count()),
      count(definition.count()),
      is_angle(definition.is_angle),
      given(std::move(choices)) {
  Translator translator(definition, given, corners, algebra);
  for (std::int32_t i = 0; i < definition.quantities(); ++i) {
    const std::optional<Formula>& formula = given.formulas[i];
    std::optional<Series>& value = values.emplace_back();
    if (i >= 2 * count) {
      value = translator.parameter(i - 2 * count);
    } else if (formula) {
      value = translator.series_of(*formula);
    }
  }

  Derivation derivation(*this, definition, translator);
  derivation.add_lagrangian();
  derivation.add_forces();
  for (const Formula& formula : definition.constraints) derivation.add_constraint(formula);
  if (!std::ranges::all_of(right_side, &Series::is_finite)) {
    throw BadInput("the system's equations overflow with these values");
  }

  for (const Formula& formula : definition.events) events.push_back(translator.margins_of(formula));
  for (const std::string& name : definition.table.angles) {
    angles.push_back(definition.meaning_of(name).value_or(Meaning{}).index);
  }
  for (std::int32_t i = 0; i < std::ssize(definition.let); ++i) let.push_back(translator.let(i));
  for (const Formula& formula : definition.draw) draw.push_back(translator.series_of(formula));
  if (given.of) of = translator.series_of(*given.of);
  if (definition.period && driven && given.needs_period)
    period = translator.series_of(*definition.period);

  const Variables time = algebra[algebra.time()].variables;
  for (std::int32_t atom = 0, end = static_cast<std::int32_t>(algebra.size()); atom < end; ++atom) {
    if (algebra[atom].kind != Atom::Kind::bracket || algebra[atom].variables != time) continue;
    const Series rate = algebra.derivative(Algebra::series_of(atom), algebra.time());
    if (algebra.variables_of(rate).none()) {
      steady_rates[atom] = rate;
    }
  }
}

}  // namespace chaosmap::lagrangian
