chaosmap_test(store SOURCES chunks_test.cpp open_test.cpp LIBRARIES chaosmap_store)

# tools/test makes this Python, with tests/store/requirements.txt.
set(CHAOSMAP_TEST_PYTHON "" CACHE FILEPATH "A Python that has pytest, zarr and xarray")
add_test(NAME Store.OpensInZarrAndXarray
  COMMAND "$<IF:$<BOOL:${CHAOSMAP_TEST_PYTHON}>,${CHAOSMAP_TEST_PYTHON},false>" -B -m pytest -q
          -p no:cacheprovider "${CMAKE_CURRENT_SOURCE_DIR}/readers_test.py")
set_tests_properties(Store.OpensInZarrAndXarray PROPERTIES
  ENVIRONMENT "CHAOSMAP=$<TARGET_FILE:chaosmap>" DISABLED "$<NOT:$<BOOL:${CHAOSMAP_TEST_PYTHON}>>")
