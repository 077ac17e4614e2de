// print_ptx SYSTEM [SETTINGS]: the PTX that a GPU's driver is given for a system of the gallery.
// tools/count-instructions reads the machine code that it becomes.

#include <exception>
#include <iostream>

#include "cuda/trial_ptx.h"
#include "systems/compiled/kernels.h"
#include "tape/system_plan.h"

int main(int count, char** arguments) try {
  using namespace chaosmap;
  if (count < 2 || count > 3) {
    std::cerr << "usage: print_ptx chain-3 'map=flip precision=f32'\n";
    return 2;
  }
  const MapPlan plan = test::gallery_plan(arguments[1], count == 3 ? arguments[2] : "");
  const auto& kernels = dynamic_cast<const CompiledKernels&>(plan.system->kernels());
  std::cout << ptx::module_of(*kernels.trial(plan.experiment), 9);
} catch (const std::exception& error) {
  std::cerr << "print_ptx: " << error.what() << '\n';
  return 2;
}
