add_library(chaosmap_physics INTERFACE)
target_include_directories(chaosmap_physics INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(chaosmap_physics INTERFACE chaosmap_options chaosmap_exact)

add_library(chaosmap_kernels STATIC
  cpu/built_sets.cpp cpu/cpu_backend.cpp cpu/general_lanes.cpp cpu/instruction_sets.cpp)
target_link_libraries(chaosmap_kernels PUBLIC chaosmap_physics PRIVATE hwy::hwy OpenMP::OpenMP_CXX)

if(CHAOSMAP_FUZZ)
  # Tracing every comparison of an integration would only slow the search.
  set_source_files_properties(cpu/general_lanes.cpp cpu/instruction_sets.cpp PROPERTIES
    COMPILE_OPTIONS "-fno-sanitize=all;-g0")
elseif(CHAOSMAP_SANITIZE)
  # These checks keep every inlined temporary in memory, and the kernels would take many times as long
  # to build. Source options come last, so they override the target's.
  set_source_files_properties(cpu/general_lanes.cpp cpu/instruction_sets.cpp PROPERTIES COMPILE_OPTIONS
    "-fno-sanitize-address-use-after-scope;-fno-sanitize=null,alignment,object-size,pointer-overflow")
endif()

if(CHAOSMAP_WITH_CUDA)
  target_sources(chaosmap_kernels PRIVATE
    cuda/algorithms.cu cuda/cuda_backend.cu cuda/general_kernels.cu cuda/survey.cu)
else()
  target_sources(chaosmap_kernels PRIVATE cuda/no_cuda.cpp)
endif()

add_subdirectory(yardsticks)
