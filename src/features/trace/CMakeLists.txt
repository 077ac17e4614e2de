chaosmap_library(trace
  check.cpp figure.cpp held_trace.cpp json.cpp neighbours.cpp summary.cpp trace.cpp trace_plan.cpp)
chaosmap_optimize(chaosmap_trace 2)
chaosmap_optimize(chaosmap_trace 1 json.cpp)  # The library's templates are slow to optimise.
target_link_libraries(chaosmap_trace
  PUBLIC chaosmap_output chaosmap_chart
  PRIVATE nlohmann_json::nlohmann_json)
