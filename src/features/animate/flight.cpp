#include "features/animate/flight.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "system/start.h"

namespace chaosmap {
namespace {

using physics::F64x2;

/// What a pan costs against a zoom. The paper's viewers liked about this.
constexpr double rho_squared = 2;

F64x2 shift_between(const PlaneAxis& from, const PlaneAxis& to) {
  return F64x2(to.center) - F64x2(from.center);
}

}  // namespace

Flight::Flight(const Axes& from, const Axes& to)
    : from_(from),
      to_(to),
      growth_(std::sqrt(to.x.width.hi / from.x.width.hi * (to.y.width.hi / from.y.width.hi))) {
  // The axes may have different units, so each is measured in its own widths.
  const auto widths = [&](const PlaneAxis& a, const PlaneAxis& b) {
    return shift_between(a, b).hi / std::sqrt(a.width.hi * b.width.hi / growth_);
  };
  // The formulas divide by the pan, so a pure zoom is given one that is too small to see.
  const double pan = std::max(rho_squared * std::hypot(widths(from.x, to.x), widths(from.y, to.y)),
                              1e-6 * std::min(growth_, 1.0));
  const double squares = (growth_ - 1) * (growth_ + 1);
  r_from_ = -std::asinh((squares + pan * pan) / (2 * pan));
  r_to_ = -std::asinh((squares - pan * pan) / (2 * growth_ * pan));
}

double Flight::length() const { return (r_to_ - r_from_) / std::numbers::ln2; }

Axes Flight::at(double share) const {
  const double whole = r_to_ - r_from_;
  const double r = r_from_ + share * whole;
  const double scale = std::cosh(r_from_) / std::cosh(r);
  // The shares of the pan that lie behind and ahead are differences of tanh, written so that
  // nothing cancels. Measured from the nearer end, a centre is right to a tiny part of the window's
  // width.
  const double divisor = std::cosh(r) * std::sinh(whole);
  const double behind = std::sinh(share * whole) * std::cosh(r_to_) / divisor;
  const double ahead = std::sinh((1 - share) * whole) * std::cosh(r_from_) / divisor;

  const auto between = [&](PlaneAxis axis, const PlaneAxis& to) {
    const F64x2 shift = shift_between(axis, to);
    const double stretch = std::pow(to.width.hi / axis.width.hi / growth_, share);
    axis.center = wide_of(behind < ahead ? fma(F64x2(behind), shift, F64x2(axis.center))
                                         : fma(F64x2(-ahead), shift, F64x2(to.center)));
    axis.width = {axis.width.hi * scale * stretch};
    return axis;
  };
  return {between(from_.x, to_.x), between(from_.y, to_.y)};
}

}  // namespace chaosmap
