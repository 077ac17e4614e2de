chaosmap_test(engine SOURCES accuracy_test.cpp plan_test.cpp LIBRARIES chaosmap_engine)
