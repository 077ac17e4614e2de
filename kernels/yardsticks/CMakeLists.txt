# What the benchmark measures us against. The compiler is free to fuse operations here.
add_library(chaosmap_yardsticks STATIC textbook_cpu.cpp)
target_include_directories(chaosmap_yardsticks PUBLIC "${PROJECT_SOURCE_DIR}/kernels")
target_link_libraries(chaosmap_yardsticks PRIVATE chaosmap_options OpenMP::OpenMP_CXX)
target_compile_options(chaosmap_yardsticks PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=fast>")
