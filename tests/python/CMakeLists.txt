get_property(python GLOBAL PROPERTY CHAOSMAP_PYTHON_EXECUTABLE)
add_test(NAME Python.PassesItsTests
  COMMAND "${python}" -B -m pytest -q -p no:cacheprovider "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(Python.PassesItsTests PROPERTIES
  ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python")
