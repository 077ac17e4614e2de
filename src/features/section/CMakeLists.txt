chaosmap_library(section figure.cpp section.cpp section_plan.cpp spread.cpp)
chaosmap_optimize(chaosmap_section 1)
target_link_libraries(chaosmap_section PUBLIC chaosmap_lagrangian chaosmap_trace)
