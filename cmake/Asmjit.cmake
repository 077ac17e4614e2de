# asmjit::asmjit, linked statically. Its interface changes between versions, and it has no releases,
# so the system's serves only if it is the version of the pinned commit.

include_guard(GLOBAL)

find_path(ASMJIT_INCLUDE_DIR asmjit/x86.h)
find_library(ASMJIT_LIBRARY libasmjit.a)
if(ASMJIT_INCLUDE_DIR AND ASMJIT_LIBRARY)
  file(STRINGS "${ASMJIT_INCLUDE_DIR}/asmjit/core/api-config.h" is_pinned_version
    REGEX "define ASMJIT_LIBRARY_VERSION 0x0109")
endif()

if(is_pinned_version)
  add_library(asmjit::asmjit INTERFACE IMPORTED GLOBAL)
  # It comes last, so that the system's other headers cannot hide those of a conda environment.
  target_compile_options(asmjit::asmjit INTERFACE "-idirafter${ASMJIT_INCLUDE_DIR}")
  target_compile_definitions(asmjit::asmjit INTERFACE ASMJIT_STATIC)
  target_link_libraries(asmjit::asmjit INTERFACE "${ASMJIT_LIBRARY}" pthread rt)
  return()
endif()

set(commit 5b5b0b38775938df4d3779604ff1db60b9a9dcbf)
message(STATUS "AsmJit 1.9 is not installed: fetching asmjit/asmjit ${commit}")
foreach(option STATIC NO_INSTALL NO_FOREIGN NO_BUILDER NO_COMPILER)
  set(ASMJIT_${option} ON CACHE BOOL "")
endforeach()
FetchContent_Declare(asmjit SYSTEM
  GIT_REPOSITORY https://github.com/asmjit/asmjit.git GIT_TAG ${commit})
FetchContent_MakeAvailable(asmjit)
