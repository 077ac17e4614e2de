chaosmap_test(lagrangian
  SOURCES ../backends/backend_suite.cpp basin_test.cpp compiler_test.cpp elementary_test.cpp
          energy_test.cpp formula_test.cpp indicators_test.cpp mechanics_test.cpp random_test.cpp
          reference_test.cpp
  LIBRARIES chaosmap_double_pendulum chaosmap_lagrangian_schema chaosmap_trace
            nlohmann_json::nlohmann_json)
