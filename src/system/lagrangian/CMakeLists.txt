chaosmap_library(lagrangian definition.cpp formula.cpp)
chaosmap_optimize(chaosmap_lagrangian 1)
target_link_libraries(chaosmap_lagrangian PUBLIC chaosmap_system chaosmap_compiled_kernels)
target_sources(chaosmap_lagrangian PRIVATE
  algebra.cpp end_state.cpp equations.cpp evaluator.cpp events.cpp functions.cpp given.cpp
  indicators.cpp lagrangian_system.cpp ldl.cpp model.cpp motion.cpp pace.cpp readout.cpp release.cpp
  runner.cpp series.cpp stepper.cpp symmetry.cpp trajectory.cpp translator.cpp trial.cpp)
