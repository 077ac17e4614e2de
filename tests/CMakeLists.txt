include(GoogleTest)

# In seconds: many times what a test takes on a slow machine, under a sanitizer or the simulator.
set(test_timeout 600)
set(suite_timeout 1800)

# chaosmap_add_test(NAME COMMAND...)
function(chaosmap_add_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT ${test_timeout})
endfunction()

chaosmap_precompiled_headers(chaosmap_test_headers
  HEADERS <gmock/gmock.h> <gtest/gtest.h> LIBRARIES GTest::gmock)

# chaosmap_test(NAME SOURCES files... LIBRARIES targets...): the test program NAME_test.
function(chaosmap_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_test ${arg_SOURCES})
  target_include_directories(${name}_test PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_compile_definitions(${name}_test PRIVATE CHAOSMAP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name}_test PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  chaosmap_use_precompiled(${name}_test chaosmap_test_headers)
  chaosmap_unity_build(${name}_test)
  chaosmap_optimize(${name}_test 1)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
    PROPERTIES TIMEOUT ${test_timeout})
endfunction()

# tools/test makes this Python. Without one, its tests are listed as not run.
set(CHAOSMAP_TEST_PYTHON "" CACHE FILEPATH "A Python that has what tests/requirements.txt lists")

# chaosmap_pytest(NAME PATH [ENVIRONMENT a=b...]): a test that finds the program in $CHAOSMAP.
function(chaosmap_pytest name path)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" ENVIRONMENT)
  add_test(NAME ${name}
    COMMAND "$<IF:$<BOOL:${CHAOSMAP_TEST_PYTHON}>,${CHAOSMAP_TEST_PYTHON},false>" -B -m pytest -q -rs
            -p no:cacheprovider "${CMAKE_CURRENT_SOURCE_DIR}/${path}")
  # These take longest, and ctest starts the tests with the highest COST first.
  set_tests_properties(${name} PROPERTIES TIMEOUT ${suite_timeout} COST 100
    ENVIRONMENT "CHAOSMAP=$<TARGET_FILE:chaosmap>;${arg_ENVIRONMENT}"
    DISABLED "$<NOT:$<BOOL:${CHAOSMAP_TEST_PYTHON}>>")
endfunction()

add_library(stb_image STATIC support/stb_image.cpp)
target_link_libraries(stb_image PUBLIC stb::headers)

add_subdirectory(physics)
add_subdirectory(tape)
add_subdirectory(recipe)
add_subdirectory(io)
add_subdirectory(image)
add_subdirectory(chart)
add_subdirectory(store)
add_subdirectory(backends)
add_subdirectory(engine)
add_subdirectory(systems)
add_subdirectory(lagrangian)
add_subdirectory(trace)
add_subdirectory(animate)
add_subdirectory(uncertainty)
add_subdirectory(section)
add_subdirectory(fraction)
add_subdirectory(stats)
add_subdirectory(table)
add_subdirectory(explorer)
add_subdirectory(bench)
add_subdirectory(cli)
add_subdirectory(docs)
add_subdirectory(toolchain)
if(CHAOSMAP_LIBRARY)
  add_subdirectory(api)
endif()
if(CHAOSMAP_PYTHON)
  add_subdirectory(python)
endif()
add_subdirectory(shell)
add_subdirectory(fuzz)
