chaosmap_library(render evaluate.cpp recolor.cpp render.cpp reuse.cpp verification_text.cpp)
chaosmap_optimize(chaosmap_render 1)
target_link_libraries(chaosmap_render PUBLIC chaosmap_output PRIVATE OpenMP::OpenMP_CXX)
