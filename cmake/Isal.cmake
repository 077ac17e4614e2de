# isal::isal: Intel's ISA-L, for deflate and its checksums.

include_guard(GLOBAL)

find_path(ISAL_INCLUDE_DIR igzip_lib.h PATH_SUFFIXES isa-l)
find_library(ISAL_LIBRARY isal)
add_library(isal::isal INTERFACE IMPORTED GLOBAL)

if(ISAL_INCLUDE_DIR AND ISAL_LIBRARY)
  target_include_directories(isal::isal INTERFACE "${ISAL_INCLUDE_DIR}")
  target_link_libraries(isal::isal INTERFACE "${ISAL_LIBRARY}")
  return()
endif()

message(STATUS "ISA-L is not installed: fetching intel/isa-l v2.30.0")
FetchContent_Declare(isal
  GIT_REPOSITORY https://github.com/intel/isa-l.git GIT_TAG v2.30.0 GIT_SHALLOW ON)
FetchContent_MakeAvailable(isal)

# Its own build needs autotools and nasm. Its portable C is slower, but needs neither.
set(isal_sources
  crc/crc_base.c crc/crc64_base.c crc/crc_base_aliases.c
  igzip/adler32_base.c igzip/encode_df.c igzip/flatten_ll.c igzip/huff_codes.c
  igzip/hufftables_c.c igzip/igzip.c igzip/igzip_base.c igzip/igzip_base_aliases.c
  igzip/igzip_icf_base.c igzip/igzip_icf_body.c igzip/igzip_inflate.c igzip/proc_heap_base.c)
list(TRANSFORM isal_sources PREPEND "${isal_SOURCE_DIR}/")
add_library(isal_portable STATIC ${isal_sources})
target_include_directories(isal_portable SYSTEM PUBLIC "${isal_SOURCE_DIR}/include")
target_compile_options(isal_portable PRIVATE -fno-strict-aliasing)
target_link_libraries(isal::isal INTERFACE isal_portable)
