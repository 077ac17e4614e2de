#pragma once

#include <string>
#include <vector>

#include "engine/plan.h"
#include "engine/verify.h"

namespace chaosmap {

/// What came of `--verify` or `--refine`, as lines of a render's summary.
std::vector<std::string> verification_text(const Plan& plan, const Verification& verification);

}  // namespace chaosmap
