chaosmap_test(section SOURCES ../backends/backend_suite.cpp section_test.cpp
  LIBRARIES chaosmap_double_pendulum chaosmap_lagrangian_schema chaosmap_section
            nlohmann_json::nlohmann_json)
