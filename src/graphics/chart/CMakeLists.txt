chaosmap_library(chart figure_file.cpp page.cpp plot.cpp projection.cpp series.cpp)
chaosmap_optimize(chaosmap_chart 1)
target_link_libraries(chaosmap_chart PUBLIC chaosmap_graphics PRIVATE chaosmap_recipe)
