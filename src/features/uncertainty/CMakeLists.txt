chaosmap_library(uncertainty census.cpp figure.cpp fit.cpp json.cpp plan.cpp study.cpp table.cpp)
chaosmap_optimize(chaosmap_uncertainty 1)
target_link_libraries(chaosmap_uncertainty
  PUBLIC chaosmap_output chaosmap_chart
  PRIVATE nlohmann_json::nlohmann_json)
