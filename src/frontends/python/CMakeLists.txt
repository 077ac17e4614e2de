# Outside pip, nanobind comes from the tests' Python, if there is one.
if(CHAOSMAP_TEST_PYTHON AND NOT SKBUILD)
  set(Python_EXECUTABLE "${CHAOSMAP_TEST_PYTHON}")
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(chaosmap_python NB_SUPPRESS_WARNINGS
  ensembles.cpp fractions.cpp maps.cpp module.cpp sections.cpp statistics.cpp uncertainties.cpp)
target_link_libraries(chaosmap_python PRIVATE
  chaosmap_fraction chaosmap_request chaosmap_section chaosmap_stats chaosmap_table chaosmap_trace
  chaosmap_uncertainty)
target_compile_definitions(chaosmap_python PRIVATE CHAOSMAP_VERSION="${PROJECT_VERSION}")
# Above all, the static CUDA runtime must not clash with another package's.
target_link_options(chaosmap_python PRIVATE "LINKER:--exclude-libs,ALL")

# With PYTHONPATH=build/python, links make the package importable as it will be in a wheel.
set(package "${PROJECT_BINARY_DIR}/python/chaosmap")
set_target_properties(chaosmap_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY "${package}" INSTALL_RPATH_USE_LINK_PATH ON)
add_dependencies(chaosmap_python chaosmap)
file(MAKE_DIRECTORY "${package}/bin")
file(CREATE_LINK "${PROJECT_BINARY_DIR}/chaosmap" "${package}/bin/chaosmap" SYMBOLIC)
file(GLOB names CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/chaosmap"
     chaosmap/*.py chaosmap/*.pyi chaosmap/py.typed)
foreach(name ${names})
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/chaosmap/${name}" "${package}/${name}" SYMBOLIC)
endforeach()
