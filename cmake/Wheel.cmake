# What a wheel holds beyond an installation, whose prefix is the Python package's own folder: the
# module, and the shared libraries that few machines have.

install(TARGETS chaosmap_python LIBRARY DESTINATION . COMPONENT runtime)
set_target_properties(chaosmap_python PROPERTIES INSTALL_RPATH "$ORIGIN/libs")
set_target_properties(chaosmap PROPERTIES INSTALL_RPATH "$ORIGIN/../libs")
# ICU's libraries need one another, and only RPATH, unlike RUNPATH, is searched on their behalf.
set_property(TARGET chaosmap chaosmap_python APPEND PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags)

# The compiler's runtimes stay the system's: a process must have only one of each. So does
# libtiff, whose codecs would bring eight more libraries, one of them under the GPL.
install(CODE [[
  file(GET_RUNTIME_DEPENDENCIES
    EXECUTABLES "$<TARGET_FILE:chaosmap>" MODULES "$<TARGET_FILE:chaosmap_python>"
    PRE_INCLUDE_REGEXES "^lib(cpp-httplib|csv|fmt|hwy|icu[a-z0-9]+|isal|lcms2|tomlplusplus)[.]"
    PRE_EXCLUDE_REGEXES .
    RESOLVED_DEPENDENCIES_VAR libraries)
  foreach(library IN LISTS libraries)
    get_filename_component(soname "${library}" NAME)
    get_filename_component(file "${library}" REALPATH)
    file(INSTALL "${file}" DESTINATION "${CMAKE_INSTALL_PREFIX}/libs" RENAME "${soname}")
  endforeach()
]] COMPONENT runtime)
