chaosmap_library(recipe
  assignments.cpp decimal.cpp doubtful_angles.cpp number.cpp palette_text.cpp picture_settings.cpp
  recipe.cpp records.cpp repair.cpp schema.cpp settings.cpp system_reader.cpp text.cpp toml_read.cpp
  toml_write.cpp units.cpp values.cpp window.cpp)
chaosmap_optimize(chaosmap_recipe 1)
target_link_libraries(chaosmap_recipe
  PUBLIC chaosmap_numbers chaosmap_base
  PRIVATE csv::csv tomlplusplus::tomlplusplus)
