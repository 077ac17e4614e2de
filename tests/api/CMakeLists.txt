chaosmap_test(api SOURCES api_test.cpp LIBRARIES chaosmap::chaosmap chaosmap_options)

# OpenMP reads its variables as the program starts.
chaosmap_add_test(Library.IgnoresAnImpossibleThreadCount
  "${CMAKE_COMMAND}" -E env OMP_NUM_THREADS=100000 $<TARGET_FILE:api_test>)

# This gives the linter the program's compile command. The test builds it as a stranger would.
add_executable(api_consumer EXCLUDE_FROM_ALL consumer/main.cpp)
target_link_libraries(api_consumer PRIVATE chaosmap::chaosmap)

chaosmap_add_test(Library.BuildsAProgramOnceInstalled
  "${CMAKE_COMMAND}" "-DBUILD=${PROJECT_BINARY_DIR}"
  "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/installed" "-DGENERATOR=${CMAKE_GENERATOR}"
  "-DCOMPILER=${CMAKE_CXX_COMPILER}"
  "-DFLAGS=$<$<BOOL:${CHAOSMAP_SANITIZE}>:-fsanitize=address>"
  -P "${CMAKE_CURRENT_SOURCE_DIR}/installed_test.cmake")
