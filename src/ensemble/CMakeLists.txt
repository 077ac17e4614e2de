chaosmap_library(ensemble ensemble.cpp evaluate.cpp)
target_link_libraries(chaosmap_ensemble PUBLIC chaosmap_memory)
