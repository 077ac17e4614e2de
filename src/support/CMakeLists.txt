chaosmap_library(support errors.cpp wording.cpp)
target_link_libraries(chaosmap_support PUBLIC chaosmap_physics fmt::fmt)
