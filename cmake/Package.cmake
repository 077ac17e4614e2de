# `cpack` makes one Debian package of the components runtime and development.

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS
  "${PROJECT_BINARY_DIR}" chaosmap runtime /
  "${PROJECT_BINARY_DIR}" chaosmap development /)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/Debianize.cmake")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

# The field is required, and belongs to whoever hands the package on.
set(CPACK_PACKAGE_CONTACT Unspecified CACHE STRING "The package's maintainer, as Name <address>")
set(CPACK_PACKAGE_DESCRIPTION
"Each pixel of a map is one start of a double pendulum, or of any Lagrangian
system, coloured by what becomes of it or by how sensitive it is.")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
if(CHAOSMAP_WITH_CUDA)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS libcuda1)
endif()

include(CPack)
