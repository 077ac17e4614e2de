#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/plan.h"
#include "engine/verify.h"

namespace chaosmap {

/// What came of `--verify` or `--refine`, as lines of a render's summary. `unconfirmed` counts the
/// whole map, of which `verification` may cover only a part.
std::vector<std::string> verification_text(const Plan& plan, const Verification& verification,
                                           std::int64_t unconfirmed);

}  // namespace chaosmap
