chaosmap_test(trace SOURCES check_test.cpp constraints_test.cpp fan_test.cpp trace_test.cpp
  LIBRARIES chaosmap_trace)
