// The numbers that a step changes, and how fast they change.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "system/lagrangian/evaluator.h"

namespace chaosmap::lagrangian {

/// The positions, then the rates, and then the clock. With no parts it is zero.
struct State {
  std::vector<Number> parts;
};

State along(const State& base, const Real& weight, const State& change);
State along(const State& base, physics::One weight, const State& change);

/// An angle that appears only in sines and cosines is kept as a unit vector, which turns, so that a
/// step needs no sine. So is the phase of a drive. The clock is those phases, and after them the
/// time itself, if anything else needs it.
///
/// Each function that takes a `blank` evaluator copies it, and gives the copy a state.
class Motion {
 public:
  explicit Motion(const Equations& equations);

  const Equations& equations() const { return equations_; }
  std::int32_t count() const { return equations_.count; }
  bool is_unit_vector(std::int32_t coordinate) const { return is_unit_vector_[coordinate]; }
  bool has_time() const { return has_time_; }
  /// Whether the equations depend on the time in any way.
  bool has_clock() const { return has_time_ || !phases_.empty(); }

  std::int32_t first_rate() const { return positions_.back(); }
  std::int32_t first_of_clock() const { return first_rate() + count(); }
  /// Where each unit vector's sine is. Its cosine follows.
  const std::vector<std::int32_t>& unit_vectors() const { return unit_vectors_; }

  State state_of(Evaluator blank, std::span<const Number> coordinates,
                 std::span<const Number> rates, const Real& t) const;
  Evaluator at(Evaluator blank, const State& state) const;

  /// Only for a coordinate that is not a unit vector.
  const Number& position(const State& state, std::int32_t coordinate) const {
    return state.parts[positions_[coordinate]];
  }
  const Number& rate(const State& state, std::int32_t coordinate) const {
    return state.parts[first_rate() + coordinate];
  }
  Heading heading(const State& state, std::int32_t coordinate) const;
  /// The state's derivatives, as those of the coordinates and then of the rates.
  std::vector<Real> tangent(const State& state) const;

  /// The state's derivative in time.
  State change(const Evaluator& blank, const State& state) const;
  /// One step of Newton's method towards the constraints, by the least change in the mass matrix's
  /// norm, first of the coordinates and then of the rates.
  State projected(const Evaluator& blank, State state) const;
  /// Enough of those to take an offset of a tenth down to any rounding.
  State onto_constraints(const Evaluator& blank, State state) const;

  /// A state as a function's inputs or outputs. The clock has no tangent.
  std::vector<Real> flattened(const State& state, bool has_tangent) const;
  State read(const std::function<Real()>& next, bool has_tangent) const;

  /// The same for copies of one state, each with a tangent of its own. There is at least one.
  std::vector<Real> flattened(std::span<const State> copies, int tangents) const;
  std::vector<State> read_copies(const std::function<Real()>& next, int tangents) const;

 private:
  void find_values_needed(const Series& series, std::vector<bool>& is_needed);

  const Equations& equations_;
  std::vector<bool> is_unit_vector_;
  std::vector<std::int32_t> positions_;  ///< Where each coordinate begins, and where the last ends.
  std::vector<std::int32_t> phases_;     ///< Their atoms.
  std::vector<std::int32_t> unit_vectors_;
  bool has_time_ = false;
};

/// An evaluator that has these as the values of the variables.
Evaluator at_point(Evaluator blank, std::span<const Number> coordinates,
                   std::span<const Number> rates, const Real& t);

}  // namespace chaosmap::lagrangian
