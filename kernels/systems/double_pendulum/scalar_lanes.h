#pragma once

#include "cpu/instruction_sets.h"

namespace chaosmap {

/// The kernels for one pendulum at a time, which any processor can run.
InstructionSet scalar_instruction_set();

}  // namespace chaosmap
