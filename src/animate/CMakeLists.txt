chaosmap_library(animate
  child_process.cpp film.cpp frame_folder.cpp map_film.cpp reel.cpp script.cpp stage.cpp swing.cpp
  video.cpp frame_file.cpp)
chaosmap_optimize(chaosmap_animate 2)
target_link_libraries(chaosmap_animate PUBLIC chaosmap_trace PRIVATE OpenMP::OpenMP_CXX)
