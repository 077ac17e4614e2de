#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compute/verify.h"
#include "plan/map_plan.h"

namespace chaosmap {

/// What came of `--verify` or `--refine`, as lines of a render's summary. `unconfirmed` counts the
/// whole map, of which `verification` may cover only a part.
std::vector<std::string> verification_text(const MapPlan& plan, const Verification& verification,
                                           std::int64_t unconfirmed);

}  // namespace chaosmap
