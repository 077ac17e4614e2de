chaosmap_library(animate
  child_process.cpp film.cpp frame_file.cpp frame_folder.cpp frame_sink.cpp map_film.cpp script.cpp
  swing.cpp swing_painter.cpp video.cpp)
chaosmap_optimize(chaosmap_animate 2)
target_link_libraries(chaosmap_animate PUBLIC chaosmap_trace PRIVATE OpenMP::OpenMP_CXX)
