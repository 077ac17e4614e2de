chaosmap_library(cluster cluster.cpp launcher.cpp message.cpp remote.cpp)
chaosmap_optimize(chaosmap_cluster 1)
target_link_libraries(chaosmap_cluster
  PUBLIC chaosmap_compute 
  PRIVATE nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})

# MPI is in a module that only a launched process loads, so a plain run neither needs nor starts it.
if(CHAOSMAP_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI 3 QUIET COMPONENTS CXX)
endif()
if(NOT CHAOSMAP_MPI OR NOT MPI_CXX_FOUND)
  message(STATUS "No MPI: building for one machine")
  return()
endif()

add_library(chaosmap_mpi MODULE mpi_transport.cpp)
target_include_directories(chaosmap_mpi PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(chaosmap_mpi PRIVATE chaosmap_options MPI::MPI_CXX)
chaosmap_optimize(chaosmap_mpi 1)
set_target_properties(chaosmap_mpi PROPERTIES MPI_STANDARD "${MPI_CXX_VERSION}"
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}" INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS chaosmap_mpi
  LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/chaosmap" COMPONENT runtime)

file(RELATIVE_PATH installed "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/chaosmap")
target_compile_definitions(chaosmap_cluster PRIVATE "CHAOSMAP_MODULE_FOLDER=\"${installed}\"")
