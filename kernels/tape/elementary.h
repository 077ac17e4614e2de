// Elementary functions as recorded arithmetic, with no branch and no table.
//
// Errors are in units of u, which is 2^-24 in f32, 2^-53 in f64 and 2^-104 in f64x2. In f64x2 they
// hold for numbers from 1e-270 to 1e270, beyond which the low word runs out of range.
#pragma once

#include "numbers/elementary-inl.h"
#include "tape/real.h"

namespace chaosmap::tape {

/// Sine and cosine, each within 2 u for |angle| up to 1e5. In f64x2 that is multiplied by |angle|
/// above 1. They are exactly odd and even.
physics::Heading<Real> heading_of(const Real& angle);

/// Within 2 u of itself, and in f64x2 that times |x| above 1. It is 0 below -87 in f32 and -708
/// otherwise, and infinite above the opposites of those.
Real exponential(const Real& x);

/// Within 4 u of itself, and in f64x2 within 4 u of the greater of that and 1. Its range is 1e-37
/// to 1e37 in f32, and 1e-300 to 1e300 otherwise; beyond that, x counts as 0 or as infinite.
Real logarithm(const Real& x);

/// Quicker, but with a further error of up to 1e-9, and only for x in that range.
Real rough_logarithm(const Real& x);

/// Within 6 u of itself, and exactly odd.
Real hyperbolic_tangent(const Real& x);

/// x^y for x >= 0, within 2 + 5 |y ln x| u of itself.
Real power(const Real& x, const Real& y);

}  // namespace chaosmap::tape
