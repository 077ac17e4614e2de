// Stands in for the emitter on other processors.

#include "cpu/x86/machine_code.h"

namespace chaosmap {

std::unique_ptr<const Routine> make_machine_code(const tape::Program& /*program*/, Isa /*isa*/,
                                                 int /*lanes*/) {
  return nullptr;
}

}  // namespace chaosmap
