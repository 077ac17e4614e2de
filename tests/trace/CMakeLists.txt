chaosmap_test(trace SOURCES trace_test.cpp LIBRARIES chaosmap_trace)
