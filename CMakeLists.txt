cmake_minimum_required(VERSION 3.25)
project(chaosmap VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A GPU-parallel chaos explorer for the double pendulum")

option(CHAOSMAP_CUDA "Build the CUDA back end if there is an nvcc" ON)
option(CHAOSMAP_MPI "Build the module for mpirun if there is an MPI" ON)
option(CHAOSMAP_LIBRARY "Build the shared library, for find_package(chaosmap)" ON)
option(CHAOSMAP_PYTHON "Build the Python package, in python/ of the build folder" OFF)
option(CHAOSMAP_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(CHAOSMAP_THREAD_SANITIZE "Build with ThreadSanitizer" OFF)
option(CHAOSMAP_WERROR "Treat warnings as errors" OFF)
option(CHAOSMAP_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(GNUInstallDirs)
include(Compiler)
include(Cuda)
include(Dependencies)
include(Precompiled)

add_subdirectory(kernels)
add_subdirectory(src)
add_subdirectory(tools/chaosmap)

if(SKBUILD)
  include(Wheel)
endif()

if(CHAOSMAP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
