add_library(chaosmap_numbers INTERFACE)
target_include_directories(chaosmap_numbers INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(chaosmap_numbers INTERFACE chaosmap_options chaosmap_exact)

# For whatever is compiled once for each instruction set.
add_library(chaosmap_simd INTERFACE)
target_link_libraries(chaosmap_simd INTERFACE hwy::hwy)
# A sanitizer learns nothing from code that cannot run, and every instruction set has the same races.
if(CHAOSMAP_SANITIZE OR CHAOSMAP_THREAD_SANITIZE)
  file(STRINGS /proc/cpuinfo has_avx512 REGEX avx512f LIMIT_COUNT 1)
  if(CHAOSMAP_THREAD_SANITIZE OR NOT has_avx512)
    target_compile_definitions(chaosmap_simd INTERFACE CHAOSMAP_WITHOUT_AVX512)
  endif()
endif()

add_subdirectory(tape)

add_library(chaosmap_cpu STATIC cpu/cpu_backend.cpp cpu/instruction_sets.cpp)
target_link_libraries(chaosmap_cpu PUBLIC chaosmap_numbers PRIVATE chaosmap_simd)
chaosmap_use_precompiled(chaosmap_cpu chaosmap_headers)

add_subdirectory(cpu/x86)

add_library(chaosmap_routines STATIC cpu/bytecode.cpp cpu/interpreter.cpp cpu/routine.cpp)
target_link_libraries(chaosmap_routines PUBLIC chaosmap_tape PRIVATE chaosmap_simd chaosmap_x86)
chaosmap_use_precompiled(chaosmap_routines chaosmap_headers)
chaosmap_optimize(chaosmap_routines 2)

# It only writes text, so it needs no CUDA.
add_library(chaosmap_ptx STATIC cuda/ptx.cpp cuda/trial_ptx.cpp)
target_link_libraries(chaosmap_ptx PUBLIC chaosmap_tape)
chaosmap_use_precompiled(chaosmap_ptx chaosmap_headers)
chaosmap_unity_build(chaosmap_ptx)
chaosmap_optimize(chaosmap_ptx 1)

add_library(chaosmap_cuda STATIC)
target_link_libraries(chaosmap_cuda PUBLIC chaosmap_numbers)
if(CHAOSMAP_WITH_CUDA)
  target_sources(chaosmap_cuda PRIVATE
    cuda/algorithms.cu cuda/cuda_backend.cu cuda/module.cu cuda/painter.cu cuda/slice_job.cu
    cuda/survey.cpp)
  target_include_directories(chaosmap_cuda SYSTEM PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES}>")
  # A slice is counted in 32 bits, so Thrust need not compile its kernels for 64 as well.
  target_compile_definitions(chaosmap_cuda PRIVATE THRUST_FORCE_32_BIT_OFFSET_TYPE)
else()
  target_sources(chaosmap_cuda PRIVATE cuda/no_cuda.cpp)
endif()

add_library(chaosmap_kernels INTERFACE)
target_link_libraries(chaosmap_kernels INTERFACE chaosmap_cpu chaosmap_cuda)

add_subdirectory(systems/compiled)
add_subdirectory(systems/double_pendulum)
