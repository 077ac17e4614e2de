// The words and the colours that each kind of map has unless its recipe says otherwise.
#pragma once

#include <optional>
#include <string>

#include "plan/map_plan.h"

namespace chaosmap {

struct MapStyle {
  std::string title;
  std::string legend;  ///< Beside the colour bar.
  std::string palette;
  Range range;
  bool logarithmic = false;
  std::optional<double> landmark;
  /// The settings say little of the values, so `range` serves only if a pilot finds none.
  bool is_piloted = false;
};

MapStyle style_of(const MapPlan& plan);

/// For the times that shade a map of labels.
MapStyle style_of_times(const MapPlan& plan);

}  // namespace chaosmap
