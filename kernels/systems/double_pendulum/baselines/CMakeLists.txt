# What the benchmark measures us against. It need not give our bits, so it omits our flags.
add_library(chaosmap_baselines STATIC operations.cpp textbook_cpu.cpp)
target_include_directories(chaosmap_baselines PUBLIC "${PROJECT_SOURCE_DIR}/kernels")
target_link_libraries(chaosmap_baselines PRIVATE chaosmap_options)
# Packing the four state variables into a vector, as -O3 would, only slows the textbook.
target_compile_options(chaosmap_baselines PRIVATE
  "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=fast;-fno-tree-slp-vectorize>")

if(CHAOSMAP_WITH_CUDA)
  # One file for nvcc, which takes longer to read the headers than to compile either of these.
  set(both "${CMAKE_CURRENT_BINARY_DIR}/unity.cu")
  file(CONFIGURE OUTPUT "${both}" CONTENT [[
#include "systems/double_pendulum/baselines/peak_cuda.cu"
#include "systems/double_pendulum/baselines/textbook_cuda.cu"
]])
  target_sources(chaosmap_baselines PRIVATE "${both}")
  target_compile_definitions(chaosmap_baselines PRIVATE CHAOSMAP_FAST_MATH=false)

  add_library(chaosmap_fast_math OBJECT textbook_cuda.cu)
  target_include_directories(chaosmap_fast_math PRIVATE "${PROJECT_SOURCE_DIR}/kernels")
  target_link_libraries(chaosmap_fast_math PRIVATE chaosmap_options)
  target_compile_definitions(chaosmap_fast_math PRIVATE CHAOSMAP_FAST_MATH=true)
  target_compile_options(chaosmap_fast_math PRIVATE --use_fast_math)
  target_sources(chaosmap_baselines PRIVATE $<TARGET_OBJECTS:chaosmap_fast_math>)
else()
  target_sources(chaosmap_baselines PRIVATE no_cuda.cpp)
endif()
