chaosmap_test(trace SOURCES check_test.cpp constraints_test.cpp neighbours_test.cpp trace_test.cpp
  LIBRARIES chaosmap_double_pendulum chaosmap_trace)
