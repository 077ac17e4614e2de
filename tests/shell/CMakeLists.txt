chaosmap_test(shell
  SOURCES ../cli/program.cpp completion_test.cpp help_test.cpp install_test.cpp
  LIBRARIES chaosmap_double_pendulum chaosmap_recipe)
target_compile_definitions(shell_test PRIVATE
  CHAOSMAP_PROGRAM="$<TARGET_FILE:chaosmap>" CHAOSMAP_BINARY_DIR="${PROJECT_BINARY_DIR}"
  CHAOSMAP_CMAKE="${CMAKE_COMMAND}" CHAOSMAP_CPACK="${CMAKE_CPACK_COMMAND}")
add_dependencies(shell_test chaosmap)
