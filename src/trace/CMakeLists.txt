chaosmap_library(trace
  csv.cpp fan.cpp section.cpp sketch.cpp spectrum.cpp trace.cpp trace_plan.cpp trajectory.cpp)
chaosmap_optimize(chaosmap_trace 2)
target_link_libraries(chaosmap_trace PUBLIC chaosmap_engine chaosmap_chart)
