chaosmap_test(tape
  SOURCES routine_test.cpp
  LIBRARIES chaosmap_compiled_kernels)

if(CHAOSMAP_WITH_CUDA)
  chaosmap_test(tape_cuda SOURCES cuda_test.cpp LIBRARIES chaosmap_compiled_kernels chaosmap_ptx)
  find_program(CHAOSMAP_PTXAS ptxas REQUIRED HINTS "${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}/bin")
  target_compile_definitions(tape_cuda_test PRIVATE CHAOSMAP_PTXAS="${CHAOSMAP_PTXAS}")
endif()
