add_executable(chaosmap
  animate.cpp bench.cpp command.cpp command_line.cpp completion.cpp console.cpp devices.cpp
  evaluate.cpp explore.cpp fraction.cpp help.cpp interface.cpp main.cpp manual.cpp progress_bar.cpp
  recolor.cpp render.cpp section.cpp signals.cpp stats.cpp systems.cpp trace.cpp uncertainty.cpp)
target_link_libraries(chaosmap PRIVATE
  chaosmap_animate chaosmap_bench chaosmap_cluster chaosmap_explorer chaosmap_fraction
  chaosmap_render chaosmap_section chaosmap_stats chaosmap_table chaosmap_trace chaosmap_uncertainty
  chaosmap_double_pendulum chaosmap_palette_files CLI11::CLI11)
chaosmap_use_precompiled(chaosmap chaosmap_headers)
chaosmap_unity_build(chaosmap)
chaosmap_optimize(chaosmap 1)
target_compile_definitions(chaosmap PRIVATE
  CHAOSMAP_VERSION="${PROJECT_VERSION}" CHAOSMAP_DESCRIPTION="${PROJECT_DESCRIPTION}")
set_target_properties(chaosmap PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}" INSTALL_RPATH_USE_LINK_PATH ON)

set(cuda "not built")
if(CHAOSMAP_WITH_CUDA)
  list(JOIN CMAKE_CUDA_ARCHITECTURES ", " architectures)
  set(cuda "version ${CMAKE_CUDA_COMPILER_VERSION}, for architectures ${architectures}")
endif()
set(mpi "not built")
if(TARGET chaosmap_mpi)
  add_dependencies(chaosmap chaosmap_mpi)
  set(mpi "standard $<TARGET_PROPERTY:chaosmap_mpi,MPI_STANDARD>, loaded only under mpirun")
endif()
target_compile_definitions(chaosmap PRIVATE
  "CHAOSMAP_CUDA_BUILD=\"${cuda}\"" "CHAOSMAP_MPI_BUILD=\"${mpi}\"")

install(TARGETS chaosmap COMPONENT runtime)
