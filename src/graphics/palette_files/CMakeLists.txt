chaosmap_library(palette_files
  color_table.cpp fractint.cpp gimp.cpp lines.cpp palette_file.cpp picture.cpp)
chaosmap_optimize(chaosmap_palette_files 1)
target_link_libraries(chaosmap_palette_files
  PUBLIC chaosmap_recipe PRIVATE chaosmap_graphics stb::headers)

# stb's JPEG reader shifts bits out of signed numbers, as its writer does.
set_source_files_properties(picture.cpp PROPERTIES
  COMPILE_OPTIONS -fno-sanitize=shift SKIP_PRECOMPILE_HEADERS ON)
