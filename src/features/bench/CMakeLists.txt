chaosmap_library(bench
  bench.cpp equal_bits.cpp figure.cpp host.cpp json.cpp report.cpp table.cpp timing.cpp)
chaosmap_optimize(chaosmap_bench 1)
target_link_libraries(chaosmap_bench
  PUBLIC chaosmap_double_pendulum chaosmap_render chaosmap_chart
  PRIVATE chaosmap_baselines nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX)

set(build "${CMAKE_BUILD_TYPE}, ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
if(CHAOSMAP_WITH_CUDA)
  string(REPLACE ";" " " architectures "${CMAKE_CUDA_ARCHITECTURES}")
  string(APPEND build ", nvcc ${CMAKE_CUDA_COMPILER_VERSION} for ${architectures}")
endif()
target_compile_definitions(chaosmap_bench PRIVATE
  "CHAOSMAP_BUILD=\"chaosmap ${PROJECT_VERSION}, ${build}\"")
