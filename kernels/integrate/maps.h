// The kinds of map. A switch over them has no default, so a new one does not compile until each
// has a case for it.
#pragma once

#include <string_view>
#include <vector>

namespace chaosmap {

enum class MapKind {
  flip,
  divergence,
  separation,
  lyapunov,
  energy_error,
  tension,
  event,    ///< The time until the first of a system's own events.
  outcome,  ///< Which of those came first, or with none, which flip.
  value,    ///< A formula of the state at t-max.
  state,    ///< All the coordinates and rates at t-max.
  sali,     ///< How nearly two tangents have come to lie along one line.
  megno,    ///< The mean exponential growth factor of nearby orbits.
  basin,    ///< The attractor on which the motion settles.
};

struct MapTraits {
  std::string_view name;
  std::string_view unit = "1";
  /// The run stops at an event, and the value is its time or its label. Otherwise the value is read
  /// at t-max.
  bool times_an_event = false;
  /// The value is a label, counted from 1. Labels are equal or not, and none lies between two.
  bool has_labels = false;
  bool has_twin = false;
  /// A start and its mirror image have the same value, so half of a symmetric map can be copied.
  /// That fails for a signed value, and for twins, which are offset by +epsilon on both sides.
  bool mirrors = false;
  /// The value is sampled at each step, so a method of higher order may not take longer steps.
  bool needs_short_steps = false;
};

constexpr MapTraits traits_of(MapKind map) {
  switch (map) {
    case MapKind::flip:
      return {.name = "flip", .unit = "s", .times_an_event = true, .mirrors = true};
    case MapKind::divergence:
      return {.name = "divergence", .unit = "s", .times_an_event = true, .has_twin = true};
    case MapKind::separation: return {.name = "separation", .has_twin = true};
    case MapKind::lyapunov: return {.name = "lyapunov", .unit = "1/s", .mirrors = true};
    case MapKind::energy_error: return {.name = "energy-error", .mirrors = true};
    case MapKind::tension:
      return {.name = "tension", .unit = "N", .mirrors = true, .needs_short_steps = true};
    case MapKind::event: return {.name = "event", .unit = "s", .times_an_event = true};
    case MapKind::outcome: return {.name = "outcome", .times_an_event = true, .has_labels = true};
    case MapKind::value: return {.name = "value"};
    case MapKind::state: return {.name = "state"};
    case MapKind::sali: return {.name = "sali", .mirrors = true};
    case MapKind::megno: return {.name = "megno", .mirrors = true, .needs_short_steps = true};
    case MapKind::basin: return {.name = "basin", .times_an_event = true, .has_labels = true};
  }
  return {};
}

inline std::vector<MapKind> all_maps() {
  std::vector<MapKind> maps;
  for (int i = 0; !traits_of(MapKind{i}).name.empty(); ++i) maps.push_back(MapKind{i});
  return maps;
}

}  // namespace chaosmap
