chaosmap_library(plan
  cost.cpp doubtful_angles.cpp ensemble.cpp input_warnings.cpp ladder.cpp map_plan.cpp maps.cpp
  pilot.cpp plan.cpp precision.cpp quantities.cpp reframe.cpp scales.cpp spread.cpp step_size.cpp
  view.cpp)
chaosmap_optimize(chaosmap_plan 2)
target_link_libraries(chaosmap_plan PUBLIC chaosmap_kernels chaosmap_recipe chaosmap_request)
