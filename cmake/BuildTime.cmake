# What keeps the build short. Small files spend most of their time on the same headers and library
# templates, so the headers are precompiled and each target is compiled as one file (a unity build).
#
# Names in the anonymous namespaces of one folder must therefore differ. Every file must still
# include what it uses: `tools/tidy --includes` reads each on its own.

# chaosmap_precompiled_headers(NAME HEADERS headers... LIBRARIES targets...)
function(chaosmap_precompiled_headers name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES")
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
  file(CONFIGURE OUTPUT "${source}" CONTENT "")
  add_library(${name} OBJECT "${source}")
  target_link_libraries(${name} PRIVATE chaosmap_common_flags ${arg_LIBRARIES})
  target_precompile_headers(${name} PRIVATE
    <algorithm> <array> <atomic> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex>
    <numeric> <optional> <span> <sstream> <string> <thread> <variant> <vector>
    <fmt/format.h> <fmt/ranges.h> ${arg_HEADERS})
endfunction()

function(chaosmap_use_precompiled target headers)
  target_link_libraries(${target} PRIVATE chaosmap_common_flags)
  target_precompile_headers(${target} REUSE_FROM ${headers})
endfunction()

# -DCMAKE_UNITY_BUILD=OFF compiles file by file all the same, as editors and linters need.
function(chaosmap_unity_build target)
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
endfunction()

# chaosmap_optimize(TARGET LEVEL [SOURCES...]): -OLEVEL in place of a release build's -O3, for the
# target or only for those of its sources. -O3 takes longer to compile, and pays only in loops over
# pendulums or pixels. No level changes a bit of any result.
function(chaosmap_optimize target level)
  # Clang refuses headers that were precompiled at another level.
  if(NOT CMAKE_CXX_FLAGS_RELEASE MATCHES -O3 OR NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    return()
  endif()
  set(option "$<$<CONFIG:Release>:-O${level}>")
  if(ARGN)
    set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS "${option}")
  else()
    target_compile_options(${target} PRIVATE "${option}")
  endif()
endfunction()

# A compiler refuses headers that were precompiled with other flags than these.
add_library(chaosmap_common_flags INTERFACE)
target_compile_options(chaosmap_common_flags INTERFACE -fPIC)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13
   AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  # -O3 implies these and -O1 does not. Only with them can the two share their headers.
  target_compile_options(chaosmap_common_flags INTERFACE -munroll-only-small-loops -mvzeroupper)
endif()
target_link_libraries(chaosmap_common_flags INTERFACE
  chaosmap_exact chaosmap_options fmt::fmt OpenMP::OpenMP_CXX)

# Files this large would have g++ collect its garbage again and again, to save a fifth of its memory.
target_compile_options(chaosmap_options INTERFACE
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=524288>")

chaosmap_precompiled_headers(chaosmap_headers)
