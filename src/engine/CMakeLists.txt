chaosmap_library(engine
  caption.cpp chunks.cpp compute.cpp cost.cpp crew.cpp devices.cpp doubtful_angles.cpp drift.cpp
  input_warnings.cpp inputs.cpp kept_half.cpp ladder.cpp look.cpp maps.cpp pilot.cpp plan.cpp
  precision.cpp processor.cpp quantities.cpp recipe_file.cpp reframe.cpp render.cpp request.cpp
  resolve.cpp scales.cpp spot_check.cpp step_size.cpp store_filler.cpp store_header.cpp tile.cpp
  verification_text.cpp verify.cpp view.cpp)
chaosmap_optimize(chaosmap_engine 2)
target_link_libraries(chaosmap_engine
  PUBLIC chaosmap_kernels chaosmap_recipe chaosmap_image chaosmap_io chaosmap_store
  PRIVATE tomlplusplus::tomlplusplus OpenMP::OpenMP_CXX)
