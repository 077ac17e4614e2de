# Each library comes from the system if it is there, and from a pinned release if not.
# The pins must suit the newest compilers and CMake: `tools/test-toolchains fetched` tries them.

include(FetchContent)

# chaosmap_require(PACKAGE LEAST_VERSION GITHUB_REPOSITORY TAG)
macro(chaosmap_require package version repository tag)
  find_package(${package} ${version} CONFIG QUIET)
  if(NOT ${package}_FOUND)
    message(STATUS "${package} is not installed: fetching ${repository} ${tag}")
    FetchContent_Declare(${package} SYSTEM
      GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag} GIT_SHALLOW ON)
    FetchContent_MakeAvailable(${package})
    # Build only what we link, and keep the library's files out of our installation.
    string(TOLOWER ${package} lowercase)
    set_property(DIRECTORY "${${lowercase}_SOURCE_DIR}" PROPERTY EXCLUDE_FROM_ALL ON)
  endif()
endmacro()

find_package(OpenMP REQUIRED COMPONENTS CXX)

# ICU cannot be built with CMake, so it is never fetched.
find_package(ICU COMPONENTS i18n uc data)
if(NOT ICU_FOUND)
  message(FATAL_ERROR "chaosmap needs ICU: install libicu-dev (Debian), libicu-devel (Fedora) "
                      "or icu (conda-forge), and set ICU_ROOT if it is not the system's")
endif()

foreach(part TESTS EXAMPLES CONTRIB INSTALL)
  set(HWY_ENABLE_${part} OFF CACHE BOOL "")
endforeach()
chaosmap_require(hwy 1.0.3 google/highway 1.3.0)
if(NOT TARGET hwy::hwy)
  add_library(hwy::hwy ALIAS hwy)
endif()

chaosmap_require(CLI11 2.1 CLIUtils/CLI11 v2.6.1)
chaosmap_require(tomlplusplus 3.3 marzer/tomlplusplus v3.4.0)
chaosmap_require(fmt 9 fmtlib/fmt 11.1.1)
chaosmap_require(nlohmann_json 3.10 nlohmann/json v3.11.3)

include(Csv)

if(CHAOSMAP_TESTS)
  chaosmap_require(GTest 1.11 google/googletest v1.16.0)
endif()
