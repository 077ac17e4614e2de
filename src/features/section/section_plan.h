#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "plan/plan.h"
#include "system/lagrangian/leg.h"

namespace chaosmap {

inline constexpr std::int64_t max_orbits = 100'000;

/// As the user typed them.
struct SectionOptions {
  std::optional<std::string> at, orbits, show;
  std::optional<std::string> csv;  ///< A file, or "-" for standard output.
  std::optional<std::string> figure;
};

/// A quantity or a column, on a side of the window or of the figure.
struct SectionAxis {
  std::string name, title;
  bool is_angle = false, is_logarithmic = false;
  /// Set if it is on a side of the window: its number in a Start, and the window's edges.
  std::optional<std::int32_t> quantity;
  Range edges{};
  /// It is on a side of the window, and each orbit keeps its value: a parameter, or the energy.
  bool is_parameter = false;
};

/// The orbits to follow, where they are sampled, and what is plotted.
struct SectionPlan : Plan {
  std::vector<Start> starts;
  std::vector<SectionAxis> window;  ///< Empty if the recipe's own start is followed.
  std::shared_ptr<const Readout> readout;

  std::optional<lagrangian::Surface> surface;
  std::vector<double> periods;  ///< For each start, if there is no surface.
  std::string where;            ///< As in "at x = 0".

  std::array<SectionAxis, 2> shown;

  /// The quantities on the window's sides, by their numbers in a Start.
  std::vector<std::int32_t> varied() const;
  bool is_bifurcation_diagram() const { return shown[0].is_parameter != shown[1].is_parameter; }
};

/// Throws BadInput.
SectionPlan plan_section(const Recipe& recipe, const SectionOptions& options);

}  // namespace chaosmap
