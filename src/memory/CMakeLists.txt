chaosmap_library(memory held_map.cpp held_trace.cpp picture.cpp results.cpp room.cpp save.cpp)
target_link_libraries(chaosmap_memory
  PUBLIC chaosmap_recolor chaosmap_trace PRIVATE OpenMP::OpenMP_CXX)
