// The way from one window to another that looks shortest: it draws back until both are near, and
// then closes in. See van Wijk and Nuij, "Smooth and efficient zooming and panning" (2003).
#pragma once

#include "integrate/starts.h"

namespace chaosmap {

class Flight {
 public:
  Flight(const Axes& from, const Axes& to);

  /// In doublings: a pure zoom by 8 is 3 long. Equal shares of it look like equal motions.
  double length() const;

  /// The window at a share of the way. Its counts are those of `from`.
  Axes at(double share) const;

 private:
  Axes from_, to_;
  double growth_;  ///< How many times wider `to` is, in the geometric mean of its sides.
  /// The paper's r at each end. The way is a half circle over the line between the centres, on
  /// which the width goes as 1 / cosh r and the place as tanh r.
  double r_from_ = 0, r_to_ = 0;
};

}  // namespace chaosmap
