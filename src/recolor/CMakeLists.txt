chaosmap_library(recolor recolor.cpp source.cpp)
target_link_libraries(chaosmap_recolor PUBLIC chaosmap_engine PRIVATE OpenMP::OpenMP_CXX)
