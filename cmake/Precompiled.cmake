# Nearly half of the time to compile a file of src/ goes on the same standard headers.
# Every file must still include what it uses: clang-tidy reads it without these.

# chaosmap_precompiled_headers(NAME HEADERS headers... LIBRARIES targets...)
function(chaosmap_precompiled_headers name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES")
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
  file(CONFIGURE OUTPUT "${source}" CONTENT "")
  add_library(${name} OBJECT "${source}")
  target_link_libraries(${name} PRIVATE chaosmap_common_flags ${arg_LIBRARIES})
  target_precompile_headers(${name} PRIVATE
    <algorithm> <array> <atomic> <chrono> <cmath> <filesystem> <functional> <map> <memory> <mutex>
    <optional> <span> <string> <thread> <vector> <fmt/format.h> ${arg_HEADERS})
endfunction()

function(chaosmap_use_precompiled target headers)
  target_link_libraries(${target} PRIVATE chaosmap_common_flags)
  target_precompile_headers(${target} REUSE_FROM ${headers})
endfunction()

# A compiler refuses headers that were precompiled with other flags than these.
add_library(chaosmap_common_flags INTERFACE)
target_compile_options(chaosmap_common_flags INTERFACE -fPIC)
target_link_libraries(chaosmap_common_flags INTERFACE
  chaosmap_exact chaosmap_options fmt::fmt OpenMP::OpenMP_CXX)

chaosmap_precompiled_headers(chaosmap_headers)
