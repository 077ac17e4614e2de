add_library(chaosmap_physics INTERFACE)
target_include_directories(chaosmap_physics INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(chaosmap_physics INTERFACE chaosmap_options chaosmap_exact)

add_library(chaosmap_kernels STATIC cpu/cpu_backend.cpp cpu/general_lanes.cpp cpu/instruction_sets.cpp)
target_link_libraries(chaosmap_kernels PUBLIC chaosmap_physics PRIVATE hwy::hwy OpenMP::OpenMP_CXX)

if(CHAOSMAP_WITH_CUDA)
  target_sources(chaosmap_kernels PRIVATE
    cuda/algorithms.cu cuda/cuda_backend.cu cuda/general_kernels.cu cuda/survey.cu)
else()
  target_sources(chaosmap_kernels PRIVATE cuda/no_cuda.cpp)
endif()

add_subdirectory(yardsticks)
