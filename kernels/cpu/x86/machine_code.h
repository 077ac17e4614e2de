#pragma once

#include <memory>

#include "cpu/routine.h"

namespace chaosmap {

/// A Routine in x86 machine code. It is null for an instruction set other than AVX2 and AVX-512,
/// and where the system does not let a process run code of its own making.
std::unique_ptr<const Routine> make_machine_code(const tape::Program& program, Isa isa,
                                                 int lanes = 0);

}  // namespace chaosmap
