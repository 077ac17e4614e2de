include(Font)
include(Stb)

chaosmap_library(graphics
  annotate.cpp axis.cpp canvas.cpp color.cpp color_map.cpp color_scale.cpp deep_zoom.cpp encode.cpp
  font.cpp look.cpp painter.cpp palette.cpp picture_writer.cpp png_encoder.cpp png_recipe.cpp
  relief.cpp resampler.cpp row_painter.cpp row_spool.cpp shader.cpp
  stb.cpp stb_encoders.cpp svg.cpp ticks.cpp torus.cpp)
target_link_libraries(chaosmap_graphics
  PUBLIC chaosmap_base chaosmap_numbers
  PRIVATE chaosmap_recipe dejavu_sans stb::headers OpenMP::OpenMP_CXX)

# stb's JPEG writer shifts used bits out of a signed buffer.
set_source_files_properties(stb.cpp PROPERTIES
  COMPILE_OPTIONS -fno-sanitize=shift SKIP_PRECOMPILE_HEADERS ON)
