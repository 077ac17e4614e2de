# Enables CUDA if it is wanted and nvcc works, and sets CHAOSMAP_WITH_CUDA to say so.

include(CudaArchitectures)

set(CHAOSMAP_WITH_CUDA OFF)
unset(CHAOSMAP_AWAITS_DRIVER CACHE)
if(NOT CHAOSMAP_CUDA)
  return()
endif()

# without_cuda(SEVERITY REASON): says why there will be no CUDA, and skips the rest of this file.
macro(without_cuda severity reason)
  if(CHAOSMAP_REQUIRE_NVCC)
    message(FATAL_ERROR "CHAOSMAP_REQUIRE_NVCC is on, but ${reason}")
  endif()
  message(${severity} "Building for the CPU only, because ${reason}")
  return()
endmacro()

# tools/run sets CHAOSMAP_NO_DRIVER. It is not cached, so the same folder has CUDA when it is next
# configured for the tests or for a package. A folder that already has CUDA keeps it: the sign of
# that is CMAKE_CUDA_ARCHITECTURES in its cache.
if("$ENV{CHAOSMAP_NO_DRIVER}" AND NOT CMAKE_CUDA_ARCHITECTURES AND NOT CHAOSMAP_REQUIRE_NVCC)
  set(CHAOSMAP_AWAITS_DRIVER ON CACHE INTERNAL "CUDA was left out for want of a driver")
  without_cuda(STATUS "there is no NVIDIA driver")
endif()

if(NOT CMAKE_CUDA_COMPILER AND DEFINED ENV{CUDACXX})
  find_program(CMAKE_CUDA_COMPILER "$ENV{CUDACXX}")
endif()
find_program(CMAKE_CUDA_COMPILER nvcc PATHS ENV CUDA_PATH /usr/local/cuda PATH_SUFFIXES bin)
if(NOT CMAKE_CUDA_COMPILER)
  without_cuda(STATUS "there is no nvcc")
endif()

if(NOT CHAOSMAP_WORKING_NVCC STREQUAL CMAKE_CUDA_COMPILER)
  # enable_language cannot fail gently, and check_language neither tries C++20 nor gives the cause.
  set(host "${CMAKE_CUDA_HOST_COMPILER}")
  if(NOT "$ENV{CUDAHOSTCXX}" STREQUAL "")
    set(host "$ENV{CUDAHOSTCXX}")
  endif()
  separate_arguments(flags UNIX_COMMAND "$ENV{CUDAFLAGS} ${CMAKE_CUDA_FLAGS}")
  if(host)
    list(APPEND flags -ccbin "${host}")
  endif()
  set(trial "${PROJECT_BINARY_DIR}/CMakeFiles/nvcc_trial")
  file(WRITE "${trial}.cu" "#include <cmath>\n__global__ void trial() {}\nint main() {}\n")
  execute_process(
    COMMAND "${CMAKE_CUDA_COMPILER}" -forward-unknown-to-host-compiler -std=c++20 ${flags}
            "${trial}.cu" -o "${trial}"
    RESULT_VARIABLE failure OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(failure)
    string(REGEX MATCH "[^\n]*(error|fatal|cannot find)[^\n]*" cause "${log}")
    if(NOT cause)
      set(cause "${log}(${failure})")
    endif()
    without_cuda(WARNING "${CMAKE_CUDA_COMPILER} cannot build a C++20 program here:
  ${cause}
It must be from CUDA 12 or newer, and must support the host's compiler and C library. Name another \
host compiler with CUDAHOSTCXX=g++-12, say, or another nvcc with -DCMAKE_CUDA_COMPILER=PATH. \
-DCHAOSMAP_CUDA=OFF silences this.")
  endif()
  set(CHAOSMAP_WORKING_NVCC "${CMAKE_CUDA_COMPILER}" CACHE INTERNAL "The nvcc that passed its trial")
endif()

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  chaosmap_cuda_architectures(architectures "${CMAKE_CUDA_COMPILER}")
  set(CMAKE_CUDA_ARCHITECTURES "${architectures}" CACHE STRING "GPU architectures to build for")
endif()

enable_language(CUDA)

if(NOT CMAKE_CUDA20_STANDARD_COMPILE_OPTION)  # Unknown to CMake before 3.25.2.
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  list(APPEND CMAKE_CUDA_COMPILE_FEATURES cuda_std_20)
endif()
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_STANDARD_REQUIRED ON)
set(CMAKE_CUDA_EXTENSIONS OFF)
# This level is for the host's code, which only launches kernels. Those are always fully optimised.
string(REPLACE -O3 -O1 CMAKE_CUDA_FLAGS_RELEASE "${CMAKE_CUDA_FLAGS_RELEASE}")

# A toolkit need not be where the loader looks.
if(CMAKE_CUDA_RUNTIME_LIBRARY STREQUAL Shared)
  add_link_options("LINKER:-rpath,${CMAKE_CUDA_COMPILER_TOOLKIT_ROOT}/lib64")
endif()

set(CHAOSMAP_WITH_CUDA ON)
message(STATUS "CUDA architectures: ${CMAKE_CUDA_ARCHITECTURES}")
