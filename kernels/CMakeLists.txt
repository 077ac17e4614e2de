add_library(chaosmap_numbers INTERFACE)
target_include_directories(chaosmap_numbers INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(chaosmap_numbers INTERFACE chaosmap_options chaosmap_exact)

set(lanes systems/double_pendulum/general_lanes.cpp cpu/instruction_sets.cpp systems/double_pendulum/scalar_lanes.cpp)
add_library(chaosmap_cpu STATIC ${lanes} cpu/built_sets.cpp cpu/cpu_backend.cpp)
target_link_libraries(chaosmap_cpu PUBLIC chaosmap_numbers PRIVATE hwy::hwy)
chaosmap_use_precompiled(chaosmap_cpu chaosmap_headers)

# These processors have SIMD kernels, and on x86 scalar code spends its time in the C library's fma.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|aarch64")
  chaosmap_optimize(chaosmap_cpu 1 systems/double_pendulum/scalar_lanes.cpp)
endif()

if(CHAOSMAP_FUZZ)
  # Tracing every comparison of an integration would only slow the search.
  set_property(SOURCE ${lanes} APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=all -g0)
  set_property(SOURCE ${lanes} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
elseif(CHAOSMAP_SANITIZE)
  # These checks keep every inlined temporary in memory, and the kernels would take many times as long
  # to build, as they would below -O1. Source options come last, so they override the target's.
  set_property(SOURCE ${lanes} APPEND PROPERTY COMPILE_OPTIONS -O1
    -fno-sanitize-address-use-after-scope -fno-sanitize=null,alignment,object-size,pointer-overflow)
  set_property(SOURCE ${lanes} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
endif()

# A sanitizer learns nothing from code that cannot run, and every instruction set has the same races.
if(CHAOSMAP_SANITIZE OR CHAOSMAP_THREAD_SANITIZE)
  file(STRINGS /proc/cpuinfo has_avx512 REGEX avx512f LIMIT_COUNT 1)
  if(CHAOSMAP_THREAD_SANITIZE OR NOT has_avx512)
    target_compile_definitions(chaosmap_cpu PRIVATE CHAOSMAP_WITHOUT_AVX512)
  endif()
endif()

add_library(chaosmap_cuda STATIC)
target_link_libraries(chaosmap_cuda PUBLIC chaosmap_numbers)
if(CHAOSMAP_WITH_CUDA)
  target_sources(chaosmap_cuda PRIVATE
    cuda/algorithms.cu cuda/cuda_backend.cu systems/double_pendulum/general_kernels.cu cuda/survey.cpp)
  target_include_directories(chaosmap_cuda SYSTEM PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES}>")
  # A tile is counted in 32 bits, so Thrust need not compile its kernels for 64 as well.
  target_compile_definitions(chaosmap_cuda PRIVATE THRUST_FORCE_32_BIT_OFFSET_TYPE)
else()
  target_sources(chaosmap_cuda PRIVATE cuda/no_cuda.cpp)
endif()

add_library(chaosmap_kernels INTERFACE)
target_link_libraries(chaosmap_kernels INTERFACE chaosmap_cpu chaosmap_cuda)

add_subdirectory(systems/double_pendulum/baselines)
