add_executable(chaosmap
  animate.cpp bench.cpp command_line.cpp console.cpp devices.cpp explore.cpp main.cpp progress_bar.cpp recolor.cpp
  render.cpp signals.cpp
  trace.cpp uncertainty.cpp)
target_link_libraries(chaosmap
  PRIVATE chaosmap_animate chaosmap_bench chaosmap_cluster chaosmap_explorer chaosmap_recolor chaosmap_trace chaosmap_uncertainty CLI11::CLI11 tomlplusplus::tomlplusplus)
chaosmap_use_precompiled(chaosmap chaosmap_headers)
target_compile_definitions(chaosmap PRIVATE CHAOSMAP_VERSION="${PROJECT_VERSION}")
set_target_properties(chaosmap PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}" INSTALL_RPATH_USE_LINK_PATH ON)

if(TARGET chaosmap_mpi)
  add_dependencies(chaosmap chaosmap_mpi)
endif()

install(TARGETS chaosmap)
