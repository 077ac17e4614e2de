# Installs the build into a scratch prefix, moves that, and builds and runs consumer/ against it.
# Takes BUILD, SCRATCH, GENERATOR, COMPILER and FLAGS.

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${SCRATCH}" OUTPUT_VARIABLE output
                  ECHO_OUTPUT_VARIABLE COMMAND_ERROR_IS_FATAL ANY)
  set(output "${output}" PARENT_SCOPE)
endfunction()

file(REMOVE_RECURSE "${SCRATCH}")
file(MAKE_DIRECTORY "${SCRATCH}")
foreach(component runtime development)
  run("${CMAKE_COMMAND}" --install "${BUILD}" --component ${component} --prefix "${SCRATCH}/first")
endforeach()
file(RENAME "${SCRATCH}/first" "${SCRATCH}/prefix")

run("${CMAKE_COMMAND}" -S "${CMAKE_CURRENT_LIST_DIR}/consumer" -B build -G "${GENERATOR}"
    "-DCMAKE_PREFIX_PATH=${SCRATCH}/prefix" "-DCMAKE_CXX_COMPILER=${COMPILER}"
    "-DCMAKE_CXX_FLAGS=${FLAGS}")
run("${CMAKE_COMMAND}" --build build)
run("${SCRATCH}/build/consumer")

if(NOT output MATCHES "^[0-9.]+ s. inf s and [0-9.]+ s\n$" OR NOT EXISTS "${SCRATCH}/flip.png")
  message(FATAL_ERROR "The program printed no flip times, or wrote no picture: ${output}")
endif()

file(READ "${CMAKE_CURRENT_LIST_DIR}/consumer/main.cpp" program)
file(READ "${CMAKE_CURRENT_LIST_DIR}/../../docs/library.md" manual)
string(FIND "${manual}" "${program}" place)
if(place EQUAL -1)
  message(FATAL_ERROR "docs/library.md does not quote consumer/main.cpp as it is")
endif()
