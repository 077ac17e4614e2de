# stb::headers: Sean Barrett's single-file libraries. They have no releases, so a commit is pinned.

find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb)
if(NOT STB_INCLUDE_DIR)
  message(STATUS "stb is not installed: fetching nothings/stb")
  FetchContent_Declare(stb
    GIT_REPOSITORY https://github.com/nothings/stb.git
    GIT_TAG 8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55)
  FetchContent_MakeAvailable(stb)
  set(STB_INCLUDE_DIR "${stb_SOURCE_DIR}")
endif()

add_library(stb::headers INTERFACE IMPORTED GLOBAL)
target_include_directories(stb::headers INTERFACE "${STB_INCLUDE_DIR}")
