chaosmap_library(compute
  chunks.cpp compute.cpp devices.cpp drift.cpp encoding.cpp mirror_buffer.cpp processor.cpp
  quickest.cpp speed.cpp spot_check.cpp store_filler.cpp store_header.cpp tile.cpp verify.cpp)
chaosmap_optimize(chaosmap_compute 2)
target_link_libraries(chaosmap_compute
  PUBLIC chaosmap_graphics chaosmap_plan chaosmap_store
  PRIVATE nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX)
