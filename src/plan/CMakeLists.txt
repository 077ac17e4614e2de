chaosmap_library(plan
  attractors.cpp closer.cpp cost.cpp critical_point.cpp detail.cpp duration.cpp ensemble.cpp
  input_warnings.cpp ladder.cpp map_plan.cpp pilot.cpp plan.cpp precision.cpp reframe.cpp seek.cpp
  spread.cpp step_size.cpp view.cpp)
chaosmap_optimize(chaosmap_plan 2)
target_link_libraries(chaosmap_plan PUBLIC chaosmap_kernels chaosmap_system chaosmap_lagrangian)
