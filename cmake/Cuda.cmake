# Enables CUDA if it is wanted and there is an nvcc, and sets CHAOSMAP_WITH_CUDA to say so.

set(CHAOSMAP_WITH_CUDA OFF)
if(NOT CHAOSMAP_CUDA)
  return()
endif()

if(NOT CMAKE_CUDA_COMPILER AND DEFINED ENV{CUDACXX})
  find_program(CMAKE_CUDA_COMPILER "$ENV{CUDACXX}")
endif()
find_program(CMAKE_CUDA_COMPILER nvcc PATHS ENV CUDA_PATH /usr/local/cuda PATH_SUFFIXES bin)
if(NOT CMAKE_CUDA_COMPILER)
  message(STATUS "No nvcc: building for the CPU only")
  return()
endif()

execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --version OUTPUT_VARIABLE banner)
if(banner MATCHES "release ([0-9]+)" AND CMAKE_MATCH_1 LESS 12)
  message(WARNING "C++20 needs CUDA 12 or newer, not ${CMAKE_MATCH_1}: building for the CPU only")
  return()
endif()

# One architecture, with PTX for those after it: the first GPU's, or else the oldest that nvcc
# knows. CMake's own "native" fails where there is no GPU.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --list-gpu-arch OUTPUT_VARIABLE known)
  string(REGEX MATCHALL "[0-9]+" known "${known}")
  list(SORT known COMPARE NATURAL)
  list(GET known 0 architecture)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE present ERROR_QUIET)
  if(present MATCHES "^([0-9]+)\\.([0-9])")
    set(present "${CMAKE_MATCH_1}${CMAKE_MATCH_2}")
    foreach(candidate IN LISTS known)
      if(candidate LESS_EQUAL present)
        set(architecture ${candidate})
      endif()
    endforeach()
  endif()
  set(CMAKE_CUDA_ARCHITECTURES ${architecture} CACHE STRING "GPU architectures to build for")
endif()

enable_language(CUDA)

if(NOT CMAKE_CUDA20_STANDARD_COMPILE_OPTION)  # Unknown to CMake before 3.25.2.
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  list(APPEND CMAKE_CUDA_COMPILE_FEATURES cuda_std_20)
endif()
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_STANDARD_REQUIRED ON)
set(CMAKE_CUDA_EXTENSIONS OFF)

set(CHAOSMAP_WITH_CUDA ON)
message(STATUS "CUDA architectures: ${CMAKE_CUDA_ARCHITECTURES}")
