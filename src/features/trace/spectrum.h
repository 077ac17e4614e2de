#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

#include "system/trajectory.h"

namespace chaosmap {

/// All the Lyapunov exponents along a trajectory, by Benettin's method: a basis of tangent vectors
/// is carried through each step and made orthonormal again, and their stretchings add up.
class Spectrum {
 public:
  /// What they gain during the `transient`, which is a whole number of steps, does not count.
  explicit Spectrum(const Trajectory& trajectory, double transient = 0)
      : trajectory_(trajectory),
        transient_(transient),
        tangents_(trajectory.first_tangents()),
        log_growth_(tangents_.size()) {}

  /// Call it after each of the trajectory's steps, with the moment from before that step.
  void advance(const Moment& before) {
    const double t = trajectory_.now().t;
    const bool counts = std::midpoint(before.t, t) > transient_;
    if (counts) elapsed_ = t - transient_;
    trajectory_.carry(tangents_, before, t - before.t);
    for (std::size_t i = 0; i < tangents_.size(); ++i) {
      const double growth = orthonormalize(tangents_[i], std::span(tangents_).first(i));
      if (counts) log_growth_[i] += std::log(growth);
    }
  }

  /// In 1/s, largest first.
  std::vector<double> exponents() const {
    std::vector<double> exponents = log_growth_;
    for (double& exponent : exponents) exponent = elapsed_ > 0 ? exponent / elapsed_ : NAN;
    if (elapsed_ > 0) std::ranges::sort(exponents, std::greater{});
    return exponents;
  }

 private:
  const Trajectory& trajectory_;
  double transient_;
  std::vector<TangentVector> tangents_;
  std::vector<double> log_growth_;
  double elapsed_ = 0;
};

}  // namespace chaosmap
