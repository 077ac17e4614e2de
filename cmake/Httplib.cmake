# httplib::httplib. Debian's is a compiled library with only a pkg-config file; others' is a header.

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(httplib QUIET IMPORTED_TARGET GLOBAL cpp-httplib)
endif()
find_file(HTTPLIB_HEADER httplib.h HINTS ${httplib_INCLUDE_DIRS})

# A few releases cannot tell whether a client has gone, which is how work is cancelled.
if(HTTPLIB_HEADER)
  file(STRINGS "${HTTPLIB_HEADER}" can_cancel REGEX "std::function<bool\\(\\)> is_writable")
  file(STRINGS "${HTTPLIB_HEADER}" is_header_only REGEX "^inline Server::Server\\(")
endif()

if(can_cancel AND NOT is_header_only AND TARGET PkgConfig::httplib)
  add_library(httplib::httplib ALIAS PkgConfig::httplib)
  return()
endif()

if(can_cancel AND is_header_only)
  cmake_path(GET HTTPLIB_HEADER PARENT_PATH folder)
else()
  message(STATUS "No suitable cpp-httplib is installed: fetching yhirose/cpp-httplib v0.18.7")
  FetchContent_Declare(httplib SOURCE_SUBDIR only-the-header
    GIT_REPOSITORY https://github.com/yhirose/cpp-httplib.git GIT_TAG v0.18.7 GIT_SHALLOW ON)
  FetchContent_MakeAvailable(httplib)
  set(folder "${httplib_SOURCE_DIR}")
endif()
add_library(httplib::httplib INTERFACE IMPORTED GLOBAL)
target_include_directories(httplib::httplib INTERFACE "${folder}")
