#include "cpu/routine.h"

#include <stdexcept>

#include "cpu/interpreter.h"
#include "cpu/x86/machine_code.h"

namespace chaosmap {

std::unique_ptr<const Routine> make_routine(const tape::Program& program, Isa isa, int lanes) {
  if (lanes < 0 || lanes > Routine::max_lanes) {
    throw std::logic_error("a routine cannot have so many lanes");
  }
  if (auto machine_code = make_machine_code(program, isa, lanes)) return machine_code;
  return make_interpreter(program, isa, lanes);
}

}  // namespace chaosmap
