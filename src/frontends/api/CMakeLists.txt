# libchaosmap: all that include/chaosmap/chaosmap.h declares, and no other symbol of ours.
add_library(chaosmap_api SHARED chaosmap.cpp)
add_library(chaosmap::chaosmap ALIAS chaosmap_api)
target_include_directories(chaosmap_api PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_compile_features(chaosmap_api PUBLIC cxx_std_20)
target_link_libraries(chaosmap_api PRIVATE chaosmap_request chaosmap_trace)
target_link_options(chaosmap_api PRIVATE "LINKER:--exclude-libs,ALL")
set_target_properties(chaosmap_api PROPERTIES
  OUTPUT_NAME chaosmap EXPORT_NAME chaosmap
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON INSTALL_RPATH_USE_LINK_PATH ON)

# Optional, so that a build of the program alone can be installed.
install(TARGETS chaosmap_api EXPORT chaosmap
  LIBRARY OPTIONAL COMPONENT runtime NAMELINK_COMPONENT development)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/" TYPE INCLUDE COMPONENT development)

# The package has no dependency to find, so the exported target is its whole configuration.
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/chaosmap")
install(EXPORT chaosmap NAMESPACE chaosmap:: FILE chaosmapConfig.cmake
  DESTINATION "${package_folder}" COMPONENT development)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(chaosmapConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/chaosmapConfigVersion.cmake"
  DESTINATION "${package_folder}" COMPONENT development)
