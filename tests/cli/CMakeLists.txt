chaosmap_test(cli
  SOURCES cuda_test.cpp formats_test.cpp gallery_test.cpp harm_test.cpp input_test.cpp program.cpp
          recolor_test.cpp refusals_test.cpp render_test.cpp resume_test.cpp systems_test.cpp
          threads_test.cpp trace_test.cpp uncertainty_test.cpp verify_test.cpp
          palette_test.cpp
  LIBRARIES chaosmap_options stb_image)
target_compile_definitions(cli_test PRIVATE CHAOSMAP_PROGRAM="$<TARGET_FILE:chaosmap>")
add_dependencies(cli_test chaosmap)

if(CHAOSMAP_WITH_CUDA)
  add_library(mock_driver SHARED mock_driver.cpp)
  set_target_properties(mock_driver PROPERTIES
    OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY mock_driver)
  target_sources(cli_test PRIVATE driver_test.cpp)
  add_dependencies(cli_test mock_driver)
endif()

if(TARGET chaosmap_mpi)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI REQUIRED COMPONENTS CXX)
  add_library(mpi_log MODULE mpi_log.cpp)
  target_link_libraries(mpi_log PRIVATE MPI::MPI_CXX)
  add_dependencies(cli_test mpi_log)
endif()
