chaosmap_library(chart figure_file.cpp page.cpp plot.cpp projection.cpp)
target_link_libraries(chaosmap_chart PUBLIC chaosmap_image)
