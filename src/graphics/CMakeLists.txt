include(Font)
include(Stb)
include(Tiff)

set(viewer "${CMAKE_CURRENT_SOURCE_DIR}/viewer/viewer.html" "${CMAKE_CURRENT_SOURCE_DIR}/viewer/viewer.js")
add_custom_command(OUTPUT viewer_files.cpp
  COMMAND "${CMAKE_COMMAND}" "-DFILES=${viewer}" -DOUTPUT=viewer_files.cpp
          -DHEADER=graphics/pyramid_page.h -DFUNCTION=chaosmap::viewer_files
          -P "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake"
  DEPENDS ${viewer} "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake" VERBATIM)

chaosmap_library(graphics
  annotate.cpp axis.cpp canvas.cpp color.cpp color_map.cpp color_scale.cpp deep_zoom.cpp encode.cpp
  font.cpp gradient.cpp look.cpp named_palettes.cpp own_palette.cpp painter.cpp palette.cpp
  picture_writer.cpp pixels.cpp png_encoder.cpp png_recipe.cpp pyramid_page.cpp relief.cpp
  resampler.cpp row_painter.cpp row_spool.cpp shader.cpp stb.cpp stb_encoders.cpp svg.cpp ticks.cpp
  tiff.cpp torus.cpp "${CMAKE_CURRENT_BINARY_DIR}/viewer_files.cpp")
target_link_libraries(chaosmap_graphics
  PUBLIC chaosmap_base chaosmap_numbers
  PRIVATE chaosmap_recipe dejavu_sans lcms2::lcms2 stb::headers TIFF::TIFF OpenMP::OpenMP_CXX)

# stb's JPEG writer shifts used bits out of a signed buffer.
set_source_files_properties(stb.cpp PROPERTIES
  COMPILE_OPTIONS -fno-sanitize=shift SKIP_PRECOMPILE_HEADERS ON)
