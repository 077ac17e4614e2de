chaosmap_test(explorer
  SOURCES connection_test.cpp explorer_test.cpp job_queue_test.cpp studio_test.cpp
  LIBRARIES chaosmap_double_pendulum chaosmap_explorer chaosmap_render nlohmann_json::nlohmann_json)

chaosmap_pytest(Explorer.ServesHttp server_test.py)
chaosmap_pytest(Explorer.WorksThroughSsh tunnel_test.py)

find_program(CHROMIUM NAMES chromium chromium-browser google-chrome)
chaosmap_pytest(Explorer.WorksInChromium page_test.py ENVIRONMENT "CHROMIUM=${CHROMIUM}")
chaosmap_pytest(Explorer.PanelsWorkInChromium page_studio_test.py ENVIRONMENT "CHROMIUM=${CHROMIUM}")
chaosmap_pytest(Explorer.DivesInChromium page_dive_test.py ENVIRONMENT "CHROMIUM=${CHROMIUM}")
chaosmap_pytest(Pyramid.OpensInChromium pyramid_test.py ENVIRONMENT "CHROMIUM=${CHROMIUM}")
if(NOT CHROMIUM)
  set_tests_properties(Explorer.WorksInChromium Explorer.PanelsWorkInChromium
    Explorer.DivesInChromium Pyramid.OpensInChromium PROPERTIES DISABLED ON)
endif()
