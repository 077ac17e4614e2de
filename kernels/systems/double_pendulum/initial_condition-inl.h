// From a start to the pendulum's angles and rates, and the coefficients of its equations.
#if defined(CHAOSMAP_DOUBLE_PENDULUM_INITIAL_CONDITION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_DOUBLE_PENDULUM_INITIAL_CONDITION_INL_H
#undef CHAOSMAP_DOUBLE_PENDULUM_INITIAL_CONDITION_INL_H
#else
#define CHAOSMAP_DOUBLE_PENDULUM_INITIAL_CONDITION_INL_H
#endif

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

#include "integrate/starts-inl.h"
#include "integrate/status.h"
#include "systems/double_pendulum/config.h"
#include "systems/double_pendulum/rates-inl.h"

CHAOSMAP_BEGIN_TARGET

/// The coefficients of the Lagrangian and of the other forces, in SI units.
template <class Number>
struct SiCoefficients {
  BasicCoefficients<Number> lagrangian;
  /// Each arm's mass times its lever: G1 and G2 as they would be for g = 1.
  Number moment1{0}, moment2{0};
  Number damping{0};
  Number drive_x{0}, drive_y{0}, drive_frequency{0};
  /// m1 l1 and m2 l2, which the tensions need.
  Number bob1{NAN}, bob2{NAN};
};

template <class Number>
struct InitialCondition {
  BasicPhasePoint<Number> point;
  SiCoefficients<Number> si;
};

// In all that follows, `Number` is double or F64x2.

template <class Number>
CHAOSMAP_INLINE Number number_of(const Wide& value) {
  return static_cast<Number>(F64x2(value));
}

/// It reads only the start's angles and rates. Rates that `need_solving` are not yet right.
template <class Number>
CHAOSMAP_INLINE BasicPhasePoint<Number> stated_phase_point(const PendulumConfig& config,
                                                           std::span<const Wide> start) {
  const F64x2 theta(start[PendulumQuantity::theta]);
  const F64x2 alpha(start[PendulumQuantity::alpha]);
  const F64x2 angle(start[PendulumQuantity::lower_angle]);
  const F64x2 rate(start[PendulumQuantity::lower_rate]);
  return {.theta = static_cast<Number>(theta),
          .theta2 = static_cast<Number>(config.absolute_angle ? angle : theta + angle),
          .w1 = static_cast<Number>(alpha),
          .w2 = static_cast<Number>(config.rates.lower == RateKind::beta ? alpha + rate : rate),
          .derived_from = config.derived_from};
}

/// `read` gives the start's quantities. The rates of a forbidden start are NaN.
template <class Number, class Read>
CHAOSMAP_INLINE BasicPhasePoint<Number> solved_phase_point(const PendulumConfig& config,
                                                           const BasicCoefficients<Number>& m,
                                                           const Read& read) {
  using Q = PendulumQuantity;
  const std::array<Wide, 4> stated{read(Q::theta), read(Q::lower_angle), read(Q::alpha),
                                   read(Q::lower_rate)};
  BasicPhasePoint<Number> point = stated_phase_point<Number>(config, stated);
  if (!config.rates.need_solving()) return point;
  const PerArm<Number> rates = solve_rates<Number>(
      config.rates, {number_of<Number>(stated[Q::alpha]), number_of<Number>(stated[Q::lower_rate])},
      number_of<Number>(read(Q::energy)), {point.theta, point.theta2}, m);
  point.w1 = rates.upper;
  point.w2 = rates.lower;
  return point;
}

CHAOSMAP_RARE PhasePoint solved_plain_phase_point(const PendulumConfig& config,
                                                  const Starts& starts, std::int64_t index) {
  return solved_phase_point(config, config.lagrangian, [&](std::int32_t quantity) {
    return read_quantity(starts, index, quantity);
  });
}

/// What is known of a start before any step.
template <class Number>
CHAOSMAP_INLINE Status status_at_release(const BasicPhasePoint<Number>& start,
                                         bool is_out_of_reach) {
  if (std::isnan(double{start.w1})) return Status::forbidden;
  return is_out_of_reach ? Status::never : Status::not_computed;
}

/// One of the starts, as the plain kernels read it.
CHAOSMAP_INLINE PhasePoint plain_phase_point(const PendulumConfig& config, const Starts& starts,
                                             std::int64_t index) {
  if (config.rates.need_solving()) return solved_plain_phase_point(config, starts, index);
  const Starts::Table* const table = starts.table();
  if (table == nullptr) return config.grid.at(starts, index);
  std::array start = config.angles_and_rates;
  const std::size_t columns = table->quantities.size();
  for (std::size_t i = 0; i < columns; ++i) {
    start[table->quantities[i]] = table->rows[index * columns + i];
  }
  return stated_phase_point<double>(config, start);
}

template <class Number>
CHAOSMAP_INLINE BasicParameters<Number> parameters_of(std::span<const Wide> start) {
  using Q = PendulumQuantity;
  return {number_of<Number>(start[Q::m1]), number_of<Number>(start[Q::m2]),
          number_of<Number>(start[Q::l1]), number_of<Number>(start[Q::l2]),
          number_of<Number>(start[Q::g])};
}

template <class Number>
CHAOSMAP_INLINE SiCoefficients<Number> si_coefficients_of(std::span<const Wide> start,
                                                          Model model) {
  const auto p = parameters_of<Number>(start);
  const auto unit_gravity = coefficients_of<Number>(model, {p.m1, p.m2, p.l1, p.l2, Number(1)});
  const auto [A, B, C, moment1, moment2] = unit_gravity;
  return {.lagrangian = {A, B, C, moment1 * p.g, moment2 * p.g},
          .moment1 = moment1,
          .moment2 = moment2,
          .damping = number_of<Number>(start[PendulumQuantity::damping]),
          .drive_x = number_of<Number>(start[PendulumQuantity::drive_x]),
          .drive_y = number_of<Number>(start[PendulumQuantity::drive_y]),
          .drive_frequency = number_of<Number>(start[PendulumQuantity::drive_frequency]),
          .bob1 = p.m1 * p.l1,
          .bob2 = p.m2 * p.l2};
}

/// The rates of a forbidden start are NaN.
template <class Number>
CHAOSMAP_INLINE BasicPhasePoint<Number> phase_point_of(const PendulumConfig& config,
                                                       std::span<const Wide> start) {
  return solved_phase_point(config,
                            coefficients_of<Number>(config.model, parameters_of<Number>(start)),
                            [&](std::int32_t quantity) { return start[quantity]; });
}

template <class Number>
CHAOSMAP_RARE InitialCondition<Number> initial_condition_of(const PendulumExperiment& experiment,
                                                            const Starts& starts,
                                                            std::int64_t index) {
  if (experiment.reads_doubles()) {
    const auto [theta, theta2, w1, w2, derived_from] = plain_phase_point(experiment, starts, index);
    const auto [A, B, C, G1, G2] = experiment.lagrangian;
    return {{Number(theta), Number(theta2), Number(w1), Number(w2), derived_from},
            {{Number(A), Number(B), Number(C), Number(G1), Number(G2)}}};
  }
  std::array<Wide, PendulumQuantity::count> start;
  read_start(starts, index, start.data());
  return {phase_point_of<Number>(experiment, start),
          si_coefficients_of<Number>(start, experiment.model)};
}

CHAOSMAP_END_TARGET

#endif
