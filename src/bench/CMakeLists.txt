chaosmap_library(bench ladder.cpp race.cpp)
target_link_libraries(chaosmap_bench PUBLIC chaosmap_engine PRIVATE chaosmap_yardsticks)
