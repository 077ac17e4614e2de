chaosmap_library(io
  npy.cpp npy_reader.cpp output_file.cpp output_folder.cpp posix.cpp same_file.cpp scratch_file.cpp
  spawn.cpp standard_streams.cpp)
chaosmap_optimize(chaosmap_io 1)
target_link_libraries(chaosmap_io PUBLIC chaosmap_support)
