chaosmap_library(system attractor.cpp energy.cpp start.cpp)
chaosmap_optimize(chaosmap_system 2)
target_link_libraries(chaosmap_system PUBLIC chaosmap_recipe)
