chaosmap_test(store SOURCES chunks_test.cpp lock_test.cpp open_test.cpp LIBRARIES chaosmap_store)
chaosmap_pytest(Store.OpensInZarrAndXarray readers_test.py)
