# csv::csv: libcsv. Its licence is the LGPL, so it is always a shared library, which a user can replace.

find_path(CSV_INCLUDE_DIR csv.h)
find_library(CSV_LIBRARY "libcsv${CMAKE_SHARED_LIBRARY_SUFFIX}")
if(CSV_INCLUDE_DIR AND CSV_LIBRARY)
  add_library(csv::csv INTERFACE IMPORTED GLOBAL)
  # It comes last, so that the system's other headers cannot hide those of a conda environment.
  target_compile_options(csv::csv INTERFACE "-idirafter${CSV_INCLUDE_DIR}")
  target_link_libraries(csv::csv INTERFACE "${CSV_LIBRARY}")
  return()
endif()

set(commit b1d5212831842ee5869d99bc208a21837e4037d5)
message(STATUS "libcsv is not installed: fetching rgamble/libcsv ${commit}")
FetchContent_Declare(libcsv SOURCE_SUBDIR only-the-sources
  GIT_REPOSITORY https://github.com/rgamble/libcsv.git GIT_TAG ${commit})
FetchContent_MakeAvailable(libcsv)

add_library(csv SHARED "${libcsv_SOURCE_DIR}/libcsv.c")
add_library(csv::csv ALIAS csv)
target_include_directories(csv SYSTEM PUBLIC "${libcsv_SOURCE_DIR}")
set_target_properties(csv PROPERTIES C_VISIBILITY_PRESET default)
if(NOT SKBUILD) # A wheel gathers its libraries for itself.
  install(TARGETS csv LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/chaosmap" COMPONENT runtime)
  list(APPEND CMAKE_INSTALL_RPATH "$ORIGIN/../${CMAKE_INSTALL_LIBDIR}/chaosmap")
endif()
