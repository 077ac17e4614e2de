// "Find detail near here", which looks ever further afield until it finds some.
#pragma once

#include <string_view>

#include "plan/map_plan.h"

namespace chaosmap::explorer {

struct Found {
  Recipe recipe;
  std::string_view kind;  ///< "saddle", "eye", "bend", "stripes", or "edge" between two labels.
};

struct Search {
  Point at;              ///< In shares of the view.
  double zoom;           ///< How many times narrower than the view the answer should be.
  double magnification;  ///< Of the view. The search goes no wider than the whole map.
};

/// `recipe` is the view's own, and `plan` what it resolves to. If the nearest detail is far away,
/// the answer is wider than was asked for. Throws BadInput if there is none, or Interrupted.
Found find_detail(const Recipe& recipe, const MapPlan& plan, const Search& search,
                  const Progress& progress);

}  // namespace chaosmap::explorer
