chaosmap_library(support cpu_quota.cpp errors.cpp threads.cpp wording.cpp)
chaosmap_optimize(chaosmap_support 1)
target_link_libraries(chaosmap_support PUBLIC chaosmap_physics fmt::fmt PRIVATE OpenMP::OpenMP_CXX)
