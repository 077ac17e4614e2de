chaosmap_test(tape
  SOURCES routine_test.cpp
  LIBRARIES chaosmap_compiled_kernels)
