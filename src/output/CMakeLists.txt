chaosmap_library(output
  caption.cpp held_map.cpp inputs.cpp memory_check.cpp picture.cpp recipe_file.cpp results.cpp
  save.cpp source.cpp style.cpp verification_text.cpp)
target_link_libraries(chaosmap_output
  PUBLIC chaosmap_compute chaosmap_graphics chaosmap_render PRIVATE OpenMP::OpenMP_CXX)
