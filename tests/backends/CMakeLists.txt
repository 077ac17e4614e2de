chaosmap_test(backends
  SOURCES backend_suite.cpp cuda_test.cpp equal_bits_test.cpp flip_test.cpp general_test.cpp
          sensitivity_test.cpp
  LIBRARIES chaosmap_double_pendulum chaosmap_render)

if(CHAOSMAP_WITH_CUDA)
  target_sources(backends_test PRIVATE many_gpus_test.cpp)
  target_include_directories(backends_test SYSTEM PRIVATE ${CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES})
endif()
