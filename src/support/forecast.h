#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include "support/wording.h"

namespace chaosmap {

/// The time left, at the pace of the last half or so of the run. A map's last few pendulums can be
/// nearly all of its work, so the pace since the start would mislead.
class Forecast {
 public:
  std::string text(double done, double elapsed) {
    if (elapsed > 1.5 * newer_.elapsed) older_ = std::exchange(newer_, {done, elapsed});
    if (done >= 1) return "100%, writing";
    const int percent = static_cast<int>(100 * done);
    // Refining can find more to do than was known.
    if (done <= older_.done) return fmt::format("{}% after {}", percent, duration_text(elapsed));
    const double left = (1 - done) * (elapsed - older_.elapsed) / (done - older_.done);
    return fmt::format("{}%, {} left", percent, duration_text(std::max(1.0, std::round(left))));
  }

 private:
  struct Mark {
    double done = 0, elapsed = 0;
  };

  Mark older_, newer_;
};

}  // namespace chaosmap
