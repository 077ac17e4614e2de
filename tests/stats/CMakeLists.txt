chaosmap_test(stats
  SOURCES stats_test.cpp LIBRARIES chaosmap_double_pendulum chaosmap_render chaosmap_stats)
