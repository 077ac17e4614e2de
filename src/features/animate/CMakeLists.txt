chaosmap_library(animate
  child_process.cpp compositor.cpp evolve.cpp evolve_grid.cpp film.cpp film_store.cpp flight.cpp
  follower.cpp frame_file.cpp frame_folder.cpp frame_sink.cpp held_keyframe.cpp keyframes.cpp
  map_film.cpp script.cpp stops.cpp swing.cpp swing_painter.cpp timeline.cpp tour.cpp video.cpp)
chaosmap_optimize(chaosmap_animate 2)
target_link_libraries(chaosmap_animate
  PUBLIC chaosmap_trace PRIVATE chaosmap_palette_files OpenMP::OpenMP_CXX)
