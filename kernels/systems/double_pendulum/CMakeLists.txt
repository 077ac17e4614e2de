set(lanes general_lanes.cpp plain_lanes.cpp scalar_lanes.cpp)
add_library(chaosmap_pendulum_kernels STATIC ${lanes})
target_link_libraries(chaosmap_pendulum_kernels PUBLIC chaosmap_kernels PRIVATE chaosmap_simd)
chaosmap_use_precompiled(chaosmap_pendulum_kernels chaosmap_headers)

# These processors have SIMD kernels, and on x86 scalar code spends its time in the C library's fma.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|aarch64")
  chaosmap_optimize(chaosmap_pendulum_kernels 1 scalar_lanes.cpp)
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
if(CHAOSMAP_SANITIZE OR CHAOSMAP_THREAD_SANITIZE)
  # The general stepper keeps its stages in memory, and checking them would take most of the tests'
  # time. Its source is checked in scalar_lanes.cpp, and that of the SIMD lanes in plain_lanes.cpp.
  set_property(SOURCE general_lanes.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=all)
  set_property(SOURCE general_lanes.cpp PROPERTY SKIP_PRECOMPILE_HEADERS ON)
endif()

if(CHAOSMAP_WITH_CUDA)
  # nvcc must not be given the flags of the precompiled headers.
  add_library(chaosmap_pendulum_cuda OBJECT general_kernels.cu plain_kernels.cu)
  target_link_libraries(chaosmap_pendulum_cuda PRIVATE chaosmap_numbers)
  target_sources(chaosmap_pendulum_kernels PRIVATE $<TARGET_OBJECTS:chaosmap_pendulum_cuda>)
else()
  target_sources(chaosmap_pendulum_kernels PRIVATE no_cuda.cpp)
endif()

add_subdirectory(baselines)
