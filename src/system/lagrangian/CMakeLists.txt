chaosmap_library(lagrangian definition.cpp formula.cpp)
chaosmap_optimize(chaosmap_lagrangian 1)
target_link_libraries(chaosmap_lagrangian PUBLIC chaosmap_system chaosmap_compiled_kernels)
target_sources(chaosmap_lagrangian PRIVATE
  algebra.cpp end_state.cpp equations.cpp evaluator.cpp events.cpp evolution.cpp functions.cpp given.cpp
  indicators.cpp lagrangian_system.cpp ldl.cpp leg.cpp model.cpp motion.cpp orbits.cpp pace.cpp
  readings.cpp readout.cpp release.cpp runner.cpp series.cpp snapshot.cpp stepper.cpp symmetry.cpp trajectory.cpp
  translator.cpp trial.cpp)
