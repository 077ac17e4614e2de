chaosmap_library(stats box_entropy.cpp figure.cpp histogram.cpp json.cpp statistics.cpp table.cpp)
chaosmap_optimize(chaosmap_stats 1)
target_link_libraries(chaosmap_stats
  PUBLIC chaosmap_output chaosmap_chart
  PRIVATE nlohmann_json::nlohmann_json)
