#pragma once

#include <memory>

#include "cpu/routine.h"

namespace chaosmap {

/// A Routine that interprets the program, each instruction for all its lanes in turn. It serves
/// every instruction set, and the tests hold machine code to its bits.
std::unique_ptr<const Routine> make_interpreter(const tape::Program& program, Isa isa,
                                                int lanes = 0);

}  // namespace chaosmap
