chaosmap_test(trace SOURCES constraints_test.cpp fan_test.cpp trace_test.cpp LIBRARIES chaosmap_trace)
