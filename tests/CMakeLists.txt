include(GoogleTest)

# chaosmap_test(NAME SOURCES files... LIBRARIES targets...): the test program NAME_test.
function(chaosmap_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_test ${arg_SOURCES})
  target_include_directories(${name}_test PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_compile_definitions(${name}_test PRIVATE CHAOSMAP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

add_subdirectory(physics)
add_subdirectory(recipe)
add_subdirectory(io)
add_subdirectory(image)
add_subdirectory(backends)
add_subdirectory(engine)
add_subdirectory(cli)
