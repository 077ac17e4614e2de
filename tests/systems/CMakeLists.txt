# It is not linked with the double pendulum, which shows that the engine has no need of that.
chaosmap_test(systems
  SOURCES oscillator.cpp oscillator_test.cpp
  LIBRARIES chaosmap_animate chaosmap_cluster chaosmap_render chaosmap_simd stb_image)
chaosmap_pytest(Layers.DependOneWayAndKnowNoSystem layers_test.py)
