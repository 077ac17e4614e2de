// The pendulum in formulas, for people to read and to edit.
#pragma once

#include <array>
#include <string_view>
#include <utility>

namespace chaosmap::double_pendulum {

/// The default pendulum as a file for --system. A system flips when a coordinate does, so its
/// second is the lower arm's own angle and not the elbow's.
inline constexpr std::string_view system_text = R"-([system]
name = "Double pendulum"
# Each arm's angle is from straight down.
coordinates = ["theta", "theta2"]
angles = ["theta", "theta2"]
parameters = { m1 = 1, m2 = 1, l1 = 1, l2 = 1, g = 9.81 }
lagrangian = "kinetic - potential"
draw = [["0", "0"], ["x1", "y1"], ["x2", "y2"]]

[system.let]
kinetic = "m1/2*(x1_dot^2 + y1_dot^2) + m2/2*(x2_dot^2 + y2_dot^2)"
potential = "m1*g*y1 + m2*g*y2"
x1 = "l1*sin(theta)"
y1 = "-l1*cos(theta)"
x2 = "x1 + l2*sin(theta2)"
y2 = "y1 - l2*cos(theta2)"
)-";

/// The names of three quantities, of which the first is the sum of the others.
struct QuantitySum {
  std::string_view absolute, reference, relative;
};

inline constexpr QuantitySum angle_sum{"theta2", "theta", "phi"};
inline constexpr QuantitySum rate_sum{"omega2", "alpha", "beta"};

/// What `system_text` calls the quantity that a setting of the built-in pendulum names.
constexpr std::string_view name_in_text(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> renamed{
      {{"alpha", "theta_dot"},
       {"omega2", "theta2_dot"},
       {"p1", "p_theta"},
       {"p2", "p_theta2"},
       {"p-phi", "p_theta2"}}};
  for (const auto& [own, in_text] : renamed) {
    if (own == name) return in_text;
  }
  return name;
}

}  // namespace chaosmap::double_pendulum
