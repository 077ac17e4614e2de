chaosmap_test(backends
  SOURCES backend_suite.cpp cuda_test.cpp equal_bits_test.cpp flip_test.cpp general_test.cpp
          sensitivity_test.cpp
  LIBRARIES chaosmap_engine)
