#include "system/lagrangian/motion.h"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace chaosmap::lagrangian {

State along(const State& base, const Real& weight, const State& change) {
  State sum = base;
  sum.parts.resize(change.parts.size());
  for (std::size_t i = 0; i < sum.parts.size(); ++i) {
    sum.parts[i] = fma(weight, change.parts[i], sum.parts[i]);
  }
  return sum;
}

State along(const State& base, physics::One /*weight*/, const State& change) {
  return along(base, Real(1), change);
}

Evaluator at_point(Evaluator blank, std::span<const Number> coordinates,
                   std::span<const Number> rates, const Real& t) {
  std::int32_t atom = 0;
  for (const Number& coordinate : coordinates) blank.set(atom++, coordinate);
  for (const Number& rate : rates) blank.set(atom++, rate);
  blank.set(atom, tape::without_tangent(t));
  return blank;
}

Motion::Motion(const Equations& equations) : equations_(equations) {
  std::vector<bool> is_needed(equations.algebra.size());
  const auto scan = [&](std::span<const Series> list) {
    for (const Series& series : list) find_values_needed(series, is_needed);
  };
  scan(equations.right_side);
  for (const std::vector<Series>& row : equations.matrix) scan(row);
  for (const std::vector<Series>& margins : equations.events) scan(margins);
  for (const auto& [value, rate] : equations.constraints) scan(std::vector{value, rate});
  if (equations.conserves_energy()) scan({&equations.energy, 1});
  has_time_ = is_needed[equations.algebra.time()];

  positions_ = {0};
  for (std::int32_t i = 0; i < count(); ++i) {
    // A projection moves the coordinates themselves.
    is_unit_vector_.push_back(equations.is_angle[i] && !is_needed[i] &&
                              equations.constraints.empty());
    if (is_unit_vector(i)) unit_vectors_.push_back(positions_.back());
    positions_.push_back(positions_.back() + (is_unit_vector(i) ? 2 : 1));
  }
  for (std::int32_t i = 0; i < std::ssize(phases_); ++i) {
    unit_vectors_.push_back(first_of_clock() + 2 * i);
  }
}

// NOLINTBEGIN(misc-no-recursion): the algebra limits the atoms' nesting.
void Motion::find_values_needed(const Series& series, std::vector<bool>& is_needed) {
  const auto need = [&](std::int32_t atom) {
    if (is_needed[atom]) return;
    is_needed[atom] = true;
    for (const Series& argument : equations_.algebra[atom].arguments) {
      find_values_needed(argument, is_needed);
    }
  };
  for (const auto& [monomial, coefficient] : series.terms()) {
    for (const Factor& factor : monomial.powers) need(factor.atom);
    for (const auto& [atom, times] : monomial.angle) {
      if (equations_.steady_rates.contains(atom)) {
        if (std::ranges::count(phases_, atom) == 0) phases_.push_back(atom);
      } else if (!equations_.algebra.is_coordinate(atom)) {
        need(atom);
      }
    }
  }
}
// NOLINTEND(misc-no-recursion)

State Motion::state_of(Evaluator blank, std::span<const Number> coordinates,
                       std::span<const Number> rates, const Real& t) const {
  Evaluator evaluate = at_point(std::move(blank), coordinates, rates, t);
  State state;
  const auto add_heading = [&](std::int32_t atom) {
    const auto [sin, cos] = evaluate.heading({{atom, 1}});
    state.parts.insert(state.parts.end(), {sin, cos});
  };
  for (std::int32_t i = 0; i < count(); ++i) {
    is_unit_vector(i) ? add_heading(i) : state.parts.push_back(coordinates[i]);
  }
  state.parts.insert(state.parts.end(), rates.begin(), rates.end());
  for (const std::int32_t phase : phases_) add_heading(phase);
  if (has_time_) state.parts.push_back(tape::without_tangent(t));
  return state;
}

Evaluator Motion::at(Evaluator blank, const State& state) const {
  for (std::int32_t i = 0; i < count(); ++i) {
    is_unit_vector(i) ? blank.set_heading(i, heading(state, i)) : blank.set(i, position(state, i));
    blank.set(equations_.algebra.rate(i), rate(state, i));
  }
  for (std::size_t part = first_of_clock(); const std::int32_t phase : phases_) {
    blank.set_heading(phase, {state.parts[part], state.parts[part + 1]});
    part += 2;
  }
  if (has_time_) blank.set(equations_.algebra.time(), state.parts.back());
  return blank;
}

Heading Motion::heading(const State& state, std::int32_t coordinate) const {
  if (!is_unit_vector(coordinate)) return heading_of(position(state, coordinate));
  return {state.parts[positions_[coordinate]], state.parts[positions_[coordinate] + 1]};
}

std::vector<Real> Motion::tangent(const State& state) const {
  std::vector<Real> parts;
  for (std::int32_t i = 0; i < count(); ++i) {
    if (is_unit_vector(i)) {
      const auto [sin, cos] = heading(state, i);
      const Real squared_length = fma(sin.value, sin.value, cos.value * cos.value);
      parts.push_back(fnma(sin.value, cos.delta, cos.value * sin.delta) / squared_length);
    } else {
      parts.push_back(position(state, i).delta);
    }
  }
  for (std::int32_t i = 0; i < count(); ++i) parts.push_back(rate(state, i).delta);
  return parts;
}

State Motion::change(const Evaluator& blank, const State& state) const {
  Evaluator evaluate = at(blank, state);
  State slope;
  const auto turn = [&](std::int32_t atom, const Number& speed) {
    const auto [sin, cos] = evaluate.heading({{atom, 1}});
    slope.parts.insert(slope.parts.end(), {cos * speed, -sin * speed});
  };
  for (std::int32_t i = 0; i < count(); ++i) {
    is_unit_vector(i) ? turn(i, rate(state, i)) : slope.parts.push_back(rate(state, i));
  }
  for (std::int32_t i = 0; i < count(); ++i) slope.parts.push_back(evaluate.unknowns()[i]);
  for (const std::int32_t phase : phases_) turn(phase, evaluate(equations_.steady_rates.at(phase)));
  if (has_time_) slope.parts.emplace_back(1);
  return slope;
}

State Motion::projected(const Evaluator& blank, State state) const {
  if (equations_.constraints.empty()) return state;
  const Ldl matrix = at(blank, state).factorized();
  const auto correct = [&](Series Constraint::* residual, std::int32_t first) {
    Evaluator evaluate = at(blank, state);
    std::vector<Number> residuals(count());
    for (const Constraint& constraint : equations_.constraints) {
      residuals.push_back(evaluate(constraint.*residual));
    }
    const std::vector<Number> excess = matrix.solve(residuals);
    for (std::int32_t i = 0; i < count(); ++i) {
      state.parts[first + i] = state.parts[first + i] - excess[i];
    }
  };
  correct(&Constraint::value, 0);
  correct(&Constraint::rate, first_rate());
  return state;
}

State Motion::onto_constraints(const Evaluator& blank, State state) const {
  for (int round = 0; round < 5; ++round)
    state = projected(blank, state);  // Each squares the error.
  return state;
}

std::vector<Real> Motion::flattened(std::span<const State> copies, int tangents) const {
  std::vector<Real> reals = flattened(copies.front(), tangents > 0);
  for (const State& copy : copies.subspan(1)) {
    for (std::int32_t i = 0; i < first_of_clock(); ++i) reals.push_back(copy.parts[i].delta);
  }
  return reals;
}

std::vector<State> Motion::read_copies(const std::function<Real()>& next, int tangents) const {
  std::vector<State> copies(std::max(tangents, 1), read(next, tangents > 0));
  for (State& copy : std::span(copies).subspan(1)) {
    for (std::int32_t i = 0; i < first_of_clock(); ++i) copy.parts[i].delta = next();
  }
  return copies;
}

std::vector<Real> Motion::flattened(const State& state, bool has_tangent) const {
  std::vector<Real> reals;
  for (std::int32_t i = 0; i < std::ssize(state.parts); ++i) {
    reals.push_back(state.parts[i].value);
    if (has_tangent && i < first_of_clock()) reals.push_back(state.parts[i].delta);
  }
  return reals;
}

State Motion::read(const std::function<Real()>& next, bool has_tangent) const {
  State state;
  state.parts.resize(first_of_clock() + 2 * phases_.size() + (has_time_ ? 1 : 0));
  for (std::int32_t i = 0; i < std::ssize(state.parts); ++i) {
    state.parts[i].value = next();
    if (has_tangent && i < first_of_clock()) state.parts[i].delta = next();
  }
  return state;
}

}  // namespace chaosmap::lagrangian
