chaosmap_test(engine
  SOURCES ../backends/backend_suite.cpp accuracy_test.cpp backends_test.cpp channels_test.cpp
          closer_test.cpp
          deep_zoom_test.cpp encoding_test.cpp fit_test.cpp input_warnings_test.cpp outcome_test.cpp plan_test.cpp
          plane_test.cpp precision_test.cpp progress_test.cpp quickest_test.cpp reframe_test.cpp
          reuse_test.cpp scale_test.cpp threads_test.cpp verify_test.cpp
  LIBRARIES chaosmap_double_pendulum chaosmap_render)
