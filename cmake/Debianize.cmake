# CPack runs this between installing the files and packing them, to follow Debian's conventions.

if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()
set(usr "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}")

if(EXISTS "${usr}/share/man")
  execute_process(COMMAND gzip -9n "${usr}/share/man/man1/chaosmap.1" COMMAND_ERROR_IS_FATAL ANY)
  # Debian's zsh looks in site-functions only under /usr/local.
  file(RENAME "${usr}/share/zsh/site-functions" "${usr}/share/zsh/vendor-completions")
endif()
file(COPY_FILE "${usr}/share/doc/chaosmap/NOTICE.md" "${usr}/share/doc/chaosmap/copyright")
execute_process(COMMAND chmod -R u=rwX,go=rX "${CPACK_TEMPORARY_DIRECTORY}")  # Whatever the umask.

# CPack's own call of dpkg-shlibdeps would make everyone install MPI, for a module that is loaded
# only under mpirun.
find_program(shlibdeps dpkg-shlibdeps)
if(NOT shlibdeps)
  message(FATAL_ERROR "A Debian package needs dpkg-shlibdeps: install dpkg-dev")
endif()
file(GLOB_RECURSE needed "${usr}/bin/*" "${usr}/*.so")
set(optional ${needed})
list(FILTER needed EXCLUDE REGEX "libchaosmap_mpi\\.so$")
list(FILTER optional INCLUDE REGEX "libchaosmap_mpi\\.so$")

file(WRITE "${CPACK_TOPLEVEL_DIRECTORY}/debian/control" "")  # It insists on one.
file(MAKE_DIRECTORY "${CPACK_TEMPORARY_DIRECTORY}/DEBIAN")   # Marks the root, for $ORIGIN.
execute_process(
  COMMAND "${shlibdeps}" -O --warnings=0 --ignore-missing-info
          -dDepends ${needed} -dSuggests ${optional}
  WORKING_DIRECTORY "${CPACK_TOPLEVEL_DIRECTORY}" OUTPUT_VARIABLE fields COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE "${CPACK_TEMPORARY_DIRECTORY}/DEBIAN")

if(fields MATCHES "shlibs:Depends=([^\n]+)")
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "${CMAKE_MATCH_1}")
endif()
if(fields MATCHES "shlibs:Suggests=([^\n]+)")
  string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS ${CPACK_DEBIAN_PACKAGE_SUGGESTS} ${CMAKE_MATCH_1})
endif()
