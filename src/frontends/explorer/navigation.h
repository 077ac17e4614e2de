// From one view's address to the next: all that the fields of /api/view can ask for.
#pragma once

#include "frontends/explorer/address.h"

namespace chaosmap::explorer {

struct Navigator {
  Systems& systems;
  Planner& planner;
  const Wanted& wanted;

  /// `first` is what an address with no settings shows. Throws BadInput or Interrupted.
  Address next(Query query, const Fields& first) const;

  /// A basin map that goes closer keeps its attractors, and so their numbers and their colours.
  Recipe with_attractors_kept(const Recipe& recipe) const;
};

}  // namespace chaosmap::explorer
