chaosmap_test(physics
  SOURCES arithmetic_test.cpp height_test.cpp motion_test.cpp order_test.cpp pair_test.cpp
  LIBRARIES chaosmap_numbers)
