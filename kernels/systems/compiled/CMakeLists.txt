add_library(chaosmap_compiled_kernels STATIC lanes.cpp)
target_link_libraries(chaosmap_compiled_kernels PUBLIC chaosmap_kernels chaosmap_routines)
chaosmap_use_precompiled(chaosmap_compiled_kernels chaosmap_headers)
chaosmap_optimize(chaosmap_compiled_kernels 2)

if(CHAOSMAP_WITH_CUDA)
  # nvcc must not be given the flags of the precompiled headers.
  add_library(chaosmap_compiled_cuda OBJECT slice.cu)
  target_link_libraries(chaosmap_compiled_cuda PRIVATE chaosmap_numbers)
  target_sources(chaosmap_compiled_kernels PRIVATE $<TARGET_OBJECTS:chaosmap_compiled_cuda>)
  target_link_libraries(chaosmap_compiled_kernels PRIVATE chaosmap_ptx)
else()
  target_sources(chaosmap_compiled_kernels PRIVATE no_cuda.cpp)
endif()
