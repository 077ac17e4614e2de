chaosmap_test(image
  SOURCES annotate_test.cpp canvas_test.cpp color_test.cpp deep_zoom_test.cpp encode_test.cpp
          own_palette_test.cpp painter_test.cpp picture_writer_test.cpp pixels_test.cpp
          png_recipe_test.cpp resampler_test.cpp row_spool_test.cpp shading_test.cpp ticks_test.cpp
  LIBRARIES chaosmap_palette_files chaosmap_graphics stb_image OpenMP::OpenMP_CXX)
