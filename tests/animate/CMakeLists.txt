chaosmap_test(animate
  SOURCES command_test.cpp evolve_test.cpp film_test.cpp tour_test.cpp trail_test.cpp
          ../cli/program.cpp
  LIBRARIES chaosmap_double_pendulum chaosmap_animate stb_image)
target_compile_definitions(animate_test PRIVATE CHAOSMAP_PROGRAM="$<TARGET_FILE:chaosmap>")
add_dependencies(animate_test chaosmap)
