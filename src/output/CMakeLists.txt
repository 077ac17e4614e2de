chaosmap_library(output
  colors.cpp fit.cpp held_map.cpp inputs.cpp map_style.cpp recipe_file.cpp results.cpp save.cpp
  sink.cpp source.cpp style.cpp table_file.cpp)
target_link_libraries(chaosmap_output
  PUBLIC chaosmap_compute chaosmap_graphics chaosmap_lagrangian_schema PRIVATE OpenMP::OpenMP_CXX)
