chaosmap_library(support errors.cpp wording.cpp)
chaosmap_optimize(chaosmap_support 1)
target_link_libraries(chaosmap_support PUBLIC chaosmap_physics fmt::fmt)
