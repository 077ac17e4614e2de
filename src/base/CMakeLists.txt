include(Isal)

chaosmap_library(base
  cgroup.cpp deflate.cpp errors.cpp npy.cpp npy_reader.cpp output_file.cpp output_folder.cpp
  posix.cpp same_file.cpp scratch_file.cpp spawn.cpp standard_streams.cpp threads.cpp unicode.cpp
  wording.cpp)
chaosmap_optimize(chaosmap_base 1)
chaosmap_optimize(chaosmap_base 3 npy.cpp)
target_link_libraries(chaosmap_base
  PUBLIC chaosmap_numbers fmt::fmt
  PRIVATE ICU::i18n ICU::uc ICU::data isal::isal OpenMP::OpenMP_CXX)
