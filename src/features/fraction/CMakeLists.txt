chaosmap_library(fraction figure.cpp options.cpp report.cpp study.cpp surface.cpp)
chaosmap_optimize(chaosmap_fraction 2)
target_link_libraries(chaosmap_fraction
  PUBLIC chaosmap_output chaosmap_chart
  PRIVATE nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX)
