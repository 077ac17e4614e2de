chaosmap_test(fraction
  SOURCES ../backends/backend_suite.cpp study_test.cpp surface_test.cpp
  LIBRARIES chaosmap_double_pendulum chaosmap_fraction chaosmap_trace)
