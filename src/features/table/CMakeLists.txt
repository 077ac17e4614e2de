chaosmap_library(table heading.cpp job.cpp numbers.cpp results.cpp table.cpp)
chaosmap_optimize(chaosmap_table 1)
target_link_libraries(chaosmap_table PUBLIC chaosmap_render chaosmap_trace PRIVATE ICU::uc)
