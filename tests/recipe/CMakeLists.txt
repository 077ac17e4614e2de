chaosmap_test(recipe
  SOURCES number_test.cpp recipe_test.cpp settings_test.cpp system_test.cpp toml_test.cpp
          values_test.cpp units_test.cpp wide_test.cpp window_test.cpp
  LIBRARIES chaosmap_double_pendulum chaosmap_recipe tomlplusplus::tomlplusplus)
