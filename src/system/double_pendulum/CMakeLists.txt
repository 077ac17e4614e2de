chaosmap_library(double_pendulum
  caption.cpp config.cpp double_pendulum.cpp lagrangian.cpp places.cpp presets.cpp readout.cpp rest.cpp
  scales.cpp schema.cpp trajectory.cpp warnings.cpp)
chaosmap_optimize(chaosmap_double_pendulum 2)
target_link_libraries(chaosmap_double_pendulum
  PUBLIC chaosmap_system chaosmap_pendulum_kernels chaosmap_lagrangian_schema)
