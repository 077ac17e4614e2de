# Language level, warnings and arithmetic, shared by every target of ours.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Equal bits everywhere: the source says where to fuse a multiply and an add, never the compiler.
add_library(chaosmap_exact INTERFACE)
target_compile_options(chaosmap_exact INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-fmad=false;-Xcompiler=-ffp-contract=off>")

add_library(chaosmap_options INTERFACE)
target_compile_options(chaosmap_options INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-fno-math-errno>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr>")

target_compile_options(chaosmap_options INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Werror=switch;-Wno-missing-field-initializers>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra,-Werror=switch,-Wno-missing-field-initializers>")

if(CHAOSMAP_WERROR)
  target_compile_options(chaosmap_options INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:-Werror>"
    "$<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings;-Xcompiler=-Werror>")
endif()

if(CHAOSMAP_THREAD_SANITIZE)
  target_compile_options(chaosmap_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:-fsanitize=thread>")
  target_link_options(chaosmap_options INTERFACE -fsanitize=thread)
endif()

if(CHAOSMAP_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  target_compile_options(chaosmap_options INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:${sanitizers};-fno-omit-frame-pointer;-D_GLIBCXX_ASSERTIONS>")
  target_link_options(chaosmap_options INTERFACE ${sanitizers})
  # Instrumented code gives false alarms of this kind, as GCC's manual says. Other builds keep it.
  target_compile_options(chaosmap_options INTERFACE
    "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-maybe-uninitialized>")
endif()

if(CHAOSMAP_FUZZ)
  target_compile_options(chaosmap_options INTERFACE -fsanitize=fuzzer-no-link)
endif()

# chaosmap_library(NAME SOURCES...): the static library chaosmap_NAME, for one folder of src/.
function(chaosmap_library name)
  add_library(chaosmap_${name} STATIC ${ARGN})
  target_include_directories(chaosmap_${name} PUBLIC "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(chaosmap_${name} PUBLIC chaosmap_options)
  chaosmap_use_precompiled(chaosmap_${name} chaosmap_headers)
  chaosmap_unity_build(chaosmap_${name})
endfunction()
