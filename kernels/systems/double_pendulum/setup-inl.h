// From a place in a plane to a setup, and from there to a start and a si.
#if defined(CHAOSMAP_DOUBLE_PENDULUM_SETUP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_DOUBLE_PENDULUM_SETUP_INL_H
#undef CHAOSMAP_DOUBLE_PENDULUM_SETUP_INL_H
#else
#define CHAOSMAP_DOUBLE_PENDULUM_SETUP_INL_H
#endif

#include <cmath>
#include <cstdint>

#include "integrate/experiment.h"
#include "integrate/starts.h"
#include "numbers/elementary-inl.h"

CHAOSMAP_BEGIN_TARGET

/// The quantity at `offset` widths from the axis's centre, so that the edges are at ±1/2.
CHAOSMAP_INLINE Wide value_at(const PlaneAxis& axis, const F64x2& offset) {
  const F64x2 place = fma(offset, F64x2(axis.width), F64x2(axis.center));
  return wide_of(axis.logarithmic ? exponential(place) : place);
}

/// On a centred axis, opposite samples are exact opposites.
CHAOSMAP_INLINE F64x2 offset_of(const PlaneAxis& axis, std::int32_t index) {
  return F64x2(2 * index + 1 - axis.count) / F64x2(2 * axis.count);
}

CHAOSMAP_INLINE Setup setup_at(const Plane& plane, const F64x2& x_offset, const F64x2& y_offset) {
  Setup setup = plane.fixed;
  setup[plane.x.quantity] = value_at(plane.x, x_offset);
  setup[plane.y.quantity] = value_at(plane.y, y_offset);
  return setup;
}

CHAOSMAP_INLINE Setup setup_at(const Plane& plane, std::int32_t column, std::int32_t row) {
  return setup_at(plane, offset_of(plane.x, column), offset_of(plane.y, plane.y.count - 1 - row));
}

/// For starts that have setups.
CHAOSMAP_RARE Setup setup_of(const Starts& starts, std::int64_t index) {
  if (!starts.plane) return starts.setups[starts.first + index];
  const auto [column, row] = starts.place_of(index, starts.plane->x.count);
  return setup_at(*starts.plane, column, row);
}

/// A pendulum's build and the forces on it, in SI units.
template <class Number>
struct SiCoefficients {
  BasicCoefficients<Number> lagrangian;
  /// Each arm's mass times its lever: G1 and G2 as they would be for g = 1.
  Number moment1{0}, moment2{0};
  Number damping{0};
  Number drive_x{0}, drive_y{0}, drive_frequency{0};
  /// m1 l1 and m2 l2, for the tensions. Coefficients alone do not tell them.
  Number bob1{NAN}, bob2{NAN};
};

template <class Number>
struct InitialCondition {
  BasicPhasePoint<Number> start;
  SiCoefficients<Number> si;
};

/// `Number` is double or F64x2.
template <class Number>
CHAOSMAP_INLINE Number number_of(const Setup& setup, Quantity quantity) {
  return static_cast<Number>(F64x2(setup[quantity]));
}

template <class Number>
CHAOSMAP_INLINE BasicPhasePoint<Number> start_of(const Setup& setup) {
  const F64x2 theta(setup[Quantity::theta]);
  const F64x2 alpha(setup[Quantity::alpha]);
  const F64x2 angle(setup[Quantity::lower_angle]);
  const F64x2 rate(setup[Quantity::lower_rate]);
  return {.theta = static_cast<Number>(theta),
          .theta2 = static_cast<Number>(setup.absolute_angle ? angle : theta + angle),
          .w1 = static_cast<Number>(alpha),
          .w2 = static_cast<Number>(setup.absolute_rate ? rate : alpha + rate),
          .derived_from = setup.derived_from};
}

template <class Number>
CHAOSMAP_INLINE BasicParameters<Number> parameters_of(const Setup& setup) {
  return {number_of<Number>(setup, Quantity::m1), number_of<Number>(setup, Quantity::m2),
          number_of<Number>(setup, Quantity::l1), number_of<Number>(setup, Quantity::l2),
          number_of<Number>(setup, Quantity::g)};
}

template <class Number>
CHAOSMAP_INLINE SiCoefficients<Number> si_coefficients_of(const Setup& setup, Model model) {
  const auto p = parameters_of<Number>(setup);
  const auto unit_gravity = coefficients_of<Number>(model, {p.m1, p.m2, p.l1, p.l2, Number(1)});
  const auto [A, B, C, moment1, moment2] = unit_gravity;
  return {.lagrangian = {A, B, C, moment1 * p.g, moment2 * p.g},
          .moment1 = moment1,
          .moment2 = moment2,
          .damping = number_of<Number>(setup, Quantity::damping),
          .drive_x = number_of<Number>(setup, Quantity::drive_x),
          .drive_y = number_of<Number>(setup, Quantity::drive_y),
          .drive_frequency = number_of<Number>(setup, Quantity::drive_frequency),
          .bob1 = p.m1 * p.l1,
          .bob2 = p.m2 * p.l2};
}

/// Bare starts take `shared` for their lagrangian.
template <class Number>
CHAOSMAP_RARE InitialCondition<Number> initial_condition_of(const Starts& starts,
                                                            std::int64_t index, Model model,
                                                            const Coefficients& shared) {
  if (starts.has_setups()) {
    const Setup setup = setup_of(starts, index);
    return {start_of<Number>(setup), si_coefficients_of<Number>(setup, model)};
  }
  const auto [theta, theta2, w1, w2, derived_from] = starts[index];
  const auto [A, B, C, G1, G2] = shared;
  return {{Number(theta), Number(theta2), Number(w1), Number(w2), derived_from},
          {{Number(A), Number(B), Number(C), Number(G1), Number(G2)}}};
}

CHAOSMAP_END_TARGET

#endif
