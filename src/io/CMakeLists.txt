chaosmap_library(io
  npy.cpp output_file.cpp posix.cpp)
target_link_libraries(chaosmap_io PUBLIC chaosmap_support)
