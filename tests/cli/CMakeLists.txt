chaosmap_test(cli
  SOURCES program.cpp refusals_test.cpp render_test.cpp trace_test.cpp
  LIBRARIES chaosmap_options)
target_compile_definitions(cli_test PRIVATE CHAOSMAP_PROGRAM="$<TARGET_FILE:chaosmap>")
add_dependencies(cli_test chaosmap)
