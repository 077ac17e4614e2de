// Where a damped motion ends up: at a point of rest, or on a cycle of some periods of its drive.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace chaosmap {

inline constexpr std::size_t max_attractors = 64;
/// Of all the attractors together. Each adds to the work of every step.
inline constexpr std::size_t max_attractor_points = 256;

struct Attractor {
  /// The coordinates and then the rates, at the start of each period of the drive.
  std::vector<std::vector<double>> points;
  /// For each angle, its turns in one cycle, counter-clockwise.
  std::vector<int> winding;
  /// The half axes, in the coordinates and in the rates, of a ball about each point. A motion that
  /// comes into one has settled.
  double position_radius = 0, rate_radius = 0;
};

/// As the setting `attractors` holds them: "at 1 0 / 2 0 winding 1 within 0.1 0.2; at ...".
std::string format_attractors(std::span<const Attractor> attractors);

/// The way back, for a system with so many coordinates and angles. Throws InvalidSetting.
std::vector<Attractor> parse_attractors(std::string_view text, std::size_t coordinates,
                                        std::size_t angles);

/// For a legend, as in "period 2 at (0.93, 0.21), winding 1".
std::string attractor_name(const Attractor& attractor, bool is_driven);

}  // namespace chaosmap
