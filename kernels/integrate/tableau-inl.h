// Explicit Runge-Kutta methods as data, and one loop that takes a step of any of them.
#if defined(CHAOSMAP_INTEGRATE_TABLEAU_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CHAOSMAP_INTEGRATE_TABLEAU_INL_H
#undef CHAOSMAP_INTEGRATE_TABLEAU_INL_H
#else
#define CHAOSMAP_INTEGRATE_TABLEAU_INL_H
#endif

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "integrate/experiment.h"
#include "numbers/pair-inl.h"

CHAOSMAP_BEGIN_TARGET

/// One coefficient of Butcher's tableau: (whole + surd √21) / divisor. Rows and columns count from
/// 1, and the weights of the final sum are one more row.
struct ButcherEntry {
  int row, column;
  int whole, surd, divisor;
};

// clang-format off
inline constexpr auto classical_rk4 = std::to_array<ButcherEntry>({
  {2, 1, 1, 0, 2},
  {3, 2, 1, 0, 2},
  {4, 3, 1, 0, 1},
  {5, 1, 1, 0, 6}, {5, 2, 1, 0, 3}, {5, 3, 1, 0, 3}, {5, 4, 1, 0, 6},
});

/// Order 8 in 11 stages (Cooper and Verner, 1972).
inline constexpr auto cooper_verner_rk8 = std::to_array<ButcherEntry>({
  {2, 1, 1, 0, 2},
  {3, 1, 1, 0, 4}, {3, 2, 1, 0, 4},
  {4, 1, 1, 0, 7}, {4, 2, -7, -3, 98}, {4, 3, 21, 5, 49},
  {5, 1, 11, 1, 84}, {5, 3, 18, 4, 63}, {5, 4, 21, -1, 252},
  {6, 1, 5, 1, 48}, {6, 3, 9, 1, 36}, {6, 4, -231, 14, 360}, {6, 5, 63, -7, 80},
  {7, 1, 10, -1, 42}, {7, 3, -432, 92, 315}, {7, 4, 633, -145, 90}, {7, 5, -504, 115, 70},
      {7, 6, 63, -13, 35},
  {8, 1, 1, 0, 14}, {8, 5, 14, -3, 126}, {8, 6, 13, -3, 63}, {8, 7, 1, 0, 9},
  {9, 1, 1, 0, 32}, {9, 5, 91, -21, 576}, {9, 6, 11, 0, 72}, {9, 7, -385, -75, 1152},
      {9, 8, 63, 13, 128},
  {10, 1, 1, 0, 14}, {10, 5, 1, 0, 9}, {10, 6, -733, -147, 2205}, {10, 7, 515, 111, 504},
      {10, 8, -51, -11, 56}, {10, 9, 132, 28, 245},
  {11, 5, -42, 7, 18}, {11, 6, -18, 28, 45}, {11, 7, -273, -53, 72}, {11, 8, 301, 53, 72},
      {11, 9, 28, -28, 45}, {11, 10, 49, -7, 18},
  {12, 1, 1, 0, 20}, {12, 8, 49, 0, 180}, {12, 9, 16, 0, 45}, {12, 10, 49, 0, 180},
      {12, 11, 1, 0, 20},
});
// clang-format on

constexpr int max_stages = cooper_verner_rk8.back().row - 1;

/// base + weight * change. A system supplies the same for each part of its state.
template <class Part, std::size_t count, class Weight>
CHAOSMAP_INLINE std::array<Part, count> along(const std::array<Part, count>& base,
                                              const Weight& weight,
                                              const std::array<Part, count>& change) {
  std::array<Part, count> sum;
  CHAOSMAP_UNROLL
  for (std::size_t i = 0; i < count; ++i) sum[i] = along(base[i], weight, change[i]);
  return sum;
}

/// A method's coefficients in precision T, without its zeros.
template <class T>
class Tableau {
 public:
  /// `step` is the length of a whole step, in the system's unit of time.
  CHAOSMAP_NOINLINE Tableau(Integrator integrator, double step) {
    using Entries = std::span<const ButcherEntry>;
    const F64x2 root = square_root(F64x2(21));
    int count = 0;
    for (const ButcherEntry& entry :
         integrator == Integrator::rk8 ? Entries(cooper_verner_rk8) : Entries(classical_rk4)) {
      const F64x2 weight = fma(F64x2(entry.surd), root, F64x2(entry.whole)) / F64x2(entry.divisor);
      weights_[count] = static_cast<T>(static_cast<AtLeastDouble<T>>(weight * F64x2(step)));
      columns_[count] = entry.column - 1;
      stages_ = entry.row - 1;
      row_ends_[stages_ - 1] = ++count;
    }
  }

  /// One step from `y`, where `system.change(stage, y)` is the derivative. `length` is a fraction
  /// of a whole step, or null for a whole one.
  template <class Real, class System, class Y>
  CHAOSMAP_INLINE Y step(System& system, const Y& y, const Real* length) const {
    std::array<Y, max_stages> k;
    Y point = y;
    int term = 0;
    CHAOSMAP_KEEP_LOOP
    for (int stage = 0; stage < stages_; ++stage) {
      Y change = system.change(stage, point);
      if (length != nullptr) change = along(Y{}, *length, change);
      k[stage] = change;
      // The final sum starts from nothing, so that y is rounded once a step.
      point = stage + 1 < stages_ ? y : Y{};
      // Each row ends with the newest stage, so the others need not wait for it.
      const int newest = row_ends_[stage] - 1;
      CHAOSMAP_KEEP_LOOP
      for (; term < newest; ++term) {
        point = along(point, Real(weights_[term]), k[columns_[term]]);
      }
      point = along(point, Real(weights_[term++]), change);
    }
    return along(y, One{}, point);
  }

 private:
  int stages_ = 0;
  std::array<int, max_stages> row_ends_{};
  std::array<int, cooper_verner_rk8.size()> columns_{};
  std::array<T, cooper_verner_rk8.size()> weights_{};
};

CHAOSMAP_END_TARGET

#endif
