include(Httplib)

file(GLOB page CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
add_custom_command(OUTPUT page_files.cpp
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${page}" -DOUTPUT=page_files.cpp
          -DHEADER=frontends/explorer/page_files.h -DFUNCTION=chaosmap::explorer::page_files
          -P "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
  DEPENDS ${page} "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake" VERBATIM)

chaosmap_library(explorer
  browser.cpp connection.cpp describe.cpp edit.cpp explorer.cpp http_server.cpp job_queue.cpp
  query.cpp server.cpp swing.cpp tile_cache.cpp tile_provider.cpp tiled_view.cpp
  "${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp")
chaosmap_optimize(chaosmap_explorer 1)
# The page is embedded as a string, longer than the standard obliges a compiler to take.
target_compile_options(chaosmap_explorer PRIVATE -Wno-overlength-strings)
target_link_libraries(chaosmap_explorer
  PUBLIC chaosmap_trace
  PRIVATE httplib::httplib nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX)
