#include "cpu/routine.h"

#include "cpu/interpreter.h"

namespace chaosmap {

std::unique_ptr<const Routine> make_routine(const tape::Program& program, Isa isa, int lanes) {
  return make_interpreter(program, isa, lanes);
}

}  // namespace chaosmap
