chaosmap_test(lagrangian
  SOURCES ../backends/backend_suite.cpp compiler_test.cpp elementary_test.cpp formula_test.cpp
          mechanics_test.cpp random_test.cpp reference_test.cpp
  LIBRARIES chaosmap_double_pendulum chaosmap_lagrangian_schema chaosmap_trace
            nlohmann_json::nlohmann_json)
