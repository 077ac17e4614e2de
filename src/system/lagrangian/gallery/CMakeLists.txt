# A system's settings, and the gallery, whose files are built in.
file(GLOB systems CONFIGURE_DEPENDS *.toml)
add_custom_command(OUTPUT gallery_files.cpp
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${systems}" -DOUTPUT=gallery_files.cpp
          -DHEADER=system/lagrangian/gallery.h -DFUNCTION=chaosmap::lagrangian::gallery_files
          -P "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
  DEPENDS ${systems} "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake" VERBATIM)

chaosmap_library(lagrangian_schema
  ../gallery.cpp ../schema.cpp "${CMAKE_CURRENT_BINARY_DIR}/gallery_files.cpp")
chaosmap_optimize(chaosmap_lagrangian_schema 1)
target_link_libraries(chaosmap_lagrangian_schema PUBLIC chaosmap_lagrangian)
