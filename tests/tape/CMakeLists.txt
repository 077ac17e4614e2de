chaosmap_test(tape
  SOURCES lanes_test.cpp recorder_test.cpp routine_test.cpp
  LIBRARIES chaosmap_compiled_kernels)

chaosmap_test(tape_cuda
  SOURCES cuda_gallery_test.cpp cuda_test.cpp
  LIBRARIES chaosmap_compute chaosmap_lagrangian_schema chaosmap_ptx)
if(CHAOSMAP_WITH_CUDA)
  find_program(CHAOSMAP_PTXAS ptxas REQUIRED HINTS "${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}/bin")
  target_compile_definitions(tape_cuda_test PRIVATE CHAOSMAP_PTXAS="${CHAOSMAP_PTXAS}")
endif()

add_executable(print_ptx print_ptx.cpp)
target_include_directories(print_ptx PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(print_ptx PRIVATE chaosmap_lagrangian_schema chaosmap_plan chaosmap_ptx)
chaosmap_use_precompiled(print_ptx chaosmap_headers)
chaosmap_optimize(print_ptx 1)
