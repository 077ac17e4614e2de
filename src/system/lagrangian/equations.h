// Lagrange's equations of one system, with the multipliers λ of its constraints f:
//
//     M q̈ - Jᵀ λ = F        M = ∂p/∂q̇,  F = ∂L/∂q + Q - ∂D/∂q̇ - (the rest of dp/dt)
//          J q̈ = -γ        J = ∂f/∂q,  γ = the rest of d²f/dt²
//
// They are solved with numbers at each stage, and never in symbols, which would explode.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "system/lagrangian/algebra.h"
#include "system/lagrangian/definition.h"
#include "system/lagrangian/given.h"
#include "system/start.h"

namespace chaosmap::lagrangian {

struct Constraint {
  Series value, rate;  ///< f and df/dt.
};

struct Equations {
  /// A parameter that is the same in all the `corners` becomes a number. Throws BadInput.
  Equations(const Definition& definition, Given choices, std::span<const Start> corners);

  bool conserves_energy() const { return !driven && !damped; }
  /// Whether the motion depends on this quantity, which is a parameter that differs between starts.
  bool depends_on(std::int32_t quantity) const;

  Algebra algebra;
  std::int32_t count;  ///< Of the coordinates.

  /// The lower triangle of [M Jᵀ; J 0], and the (F, -γ) that it takes (q̈, -λ) to.
  std::vector<std::vector<Series>> matrix;
  std::vector<Series> right_side;
  std::vector<Constraint> constraints;

  std::vector<Series> momenta;
  Series energy;
  bool driven = false, damped = false;

  /// For each event, a margin for each of its comparisons, which is below zero where that holds.
  std::vector<std::vector<Series>> events;
  /// The coordinates that are angles, in the order that numbers the outcomes.
  std::vector<std::int32_t> angles;
  std::vector<bool> is_angle;
  Given given;

  /// For each quantity, what it follows, or none if it is read from the start.
  std::vector<std::optional<Series>> values;

  std::vector<Series> let, draw;
  Series of;                     ///< The formula of the map `value`.
  std::optional<Series> period;  ///< The drive's, if the system states one.

  /// The rate of each atom that is a fixed multiple of the time, plus a fixed phase.
  std::map<std::int32_t, Series> steady_rates;
};

}  // namespace chaosmap::lagrangian
