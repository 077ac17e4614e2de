chaosmap_library(ensemble ensemble.cpp evaluate.cpp spread.cpp)
target_link_libraries(chaosmap_ensemble PUBLIC chaosmap_memory)
