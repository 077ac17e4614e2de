#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/wording.h"

namespace chaosmap {

/// The time left, at the pace of the last half or so of the run. A map's last few pendulums can be
/// nearly all of its work, so the pace since the start would mislead.
class Forecast {
 public:
  /// Takes the share that is done after so many seconds.
  void update(double done, double elapsed) {
    now_ = {done, elapsed};
    if (elapsed > 1.5 * newer_.elapsed) older_ = std::exchange(newer_, now_);
  }

  std::string text() const {
    if (now_.done >= 1) return "100%, writing";
    const int percent = static_cast<int>(100 * now_.done);
    const std::optional<double> left = seconds_left();
    if (!left) return fmt::format("{}% after {}", percent, duration_text(now_.elapsed));
    return fmt::format("{}%, {} left", percent, duration_text(std::max(1.0, std::round(*left))));
  }

  /// A warning, the first time that over an hour is left. `cause` names the setting to blame.
  std::optional<std::string> take_warning(std::string_view cause) {
    const double left = seconds_left().value_or(0);
    // The pace of the first moments is mostly that of starting up.
    if (now_.elapsed < 1 || left < 3600 || std::exchange(warned_, true)) return std::nullopt;
    return fmt::format("at this pace the work will take {}: {}", duration_text(left), cause);
  }

 private:
  struct Mark {
    double done = 0, elapsed = 0;
  };

  std::optional<double> seconds_left() const {
    if (now_.done <= older_.done) return std::nullopt;
    return (1 - now_.done) * (now_.elapsed - older_.elapsed) / (now_.done - older_.done);
  }

  Mark older_, newer_, now_;
  bool warned_ = false;
};

}  // namespace chaosmap
