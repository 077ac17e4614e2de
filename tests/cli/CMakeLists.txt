chaosmap_test(cli
  SOURCES gallery_test.cpp program.cpp refusals_test.cpp render_test.cpp trace_test.cpp verify_test.cpp
    uncertainty_test.cpp
  LIBRARIES chaosmap_options stb_image)
target_compile_definitions(cli_test PRIVATE CHAOSMAP_PROGRAM="$<TARGET_FILE:chaosmap>")
add_dependencies(cli_test chaosmap)
