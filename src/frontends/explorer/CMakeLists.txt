include(Httplib)

file(GLOB page CONFIGURE_DEPENDS page/*.html page/*.css page/*.js page/*.svg)
add_custom_command(OUTPUT page_files.cpp
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${page}" -DOUTPUT=page_files.cpp
          -DHEADER=frontends/explorer/page_files.h -DFUNCTION=chaosmap::explorer::page_files
          -P "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
  DEPENDS ${page} "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake" VERBATIM)

chaosmap_library(explorer
  address.cpp browser.cpp command.cpp connection.cpp crossings.cpp describe.cpp describe_setup.cpp
  describe_view.cpp edit.cpp explorer.cpp fault.cpp flat.cpp http_server.cpp job_queue.cpp
  navigation.cpp picture.cpp place.cpp planner.cpp query.cpp saves.cpp search.cpp server.cpp
  start.cpp swing.cpp systems.cpp tile_image.cpp tile_provider.cpp tiled_view.cpp window.cpp
  "${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp")
chaosmap_optimize(chaosmap_explorer 1)
# The page is embedded as a string, longer than the standard obliges a compiler to take.
target_compile_options(chaosmap_explorer PRIVATE -Wno-overlength-strings)
target_link_libraries(chaosmap_explorer
  PUBLIC chaosmap_double_pendulum chaosmap_section chaosmap_trace
  PRIVATE httplib::httplib nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX)
