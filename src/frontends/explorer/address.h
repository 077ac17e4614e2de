// All that a page's address holds.
#pragma once

#include <optional>
#include <string>

#include "frontends/explorer/planner.h"
#include "frontends/explorer/query.h"
#include "frontends/explorer/systems.h"

namespace chaosmap::explorer {

struct Address {
  SharedSource system;
  Recipe recipe;
  std::optional<std::string> start;  ///< The clicked one, as "X,Y" in the units of the axes.

  Fields fields() const;
};

/// Takes all that is left of the query. Throws BadInput.
Address read_address(Query query, Systems& systems);

/// For a recipe from a file. Where `auto` was once resolved otherwise than it would be now, the
/// address holds what it became. Throws BadInput or Interrupted.
Address faithful_address_of(const Recipe& recipe, Systems& systems, Planner& planner,
                            const Wanted& wanted);

}  // namespace chaosmap::explorer
