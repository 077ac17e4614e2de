# TIFF::TIFF is libtiff, and lcms2::lcms2 is Little CMS, which makes a TIFF's sRGB profile.
# Every distribution has both, and libtiff needs libraries of its own, so neither is fetched.

find_package(TIFF 4.1)
find_path(LCMS2_INCLUDE_DIR lcms2.h)
find_library(LCMS2_LIBRARY lcms2)
if(NOT TIFF_FOUND OR NOT LCMS2_INCLUDE_DIR OR NOT LCMS2_LIBRARY)
  message(FATAL_ERROR "chaosmap needs libtiff and Little CMS: install libtiff-dev and liblcms2-dev "
                      "(Debian), libtiff-devel and lcms2-devel (Fedora), or libtiff and lcms2 "
                      "(conda-forge), and set CMAKE_PREFIX_PATH if they are not the system's")
endif()

add_library(lcms2::lcms2 INTERFACE IMPORTED GLOBAL)
target_include_directories(lcms2::lcms2 INTERFACE "${LCMS2_INCLUDE_DIR}")
# Its header otherwise uses the keyword `register`, which C++17 removed.
target_compile_definitions(lcms2::lcms2 INTERFACE CMS_NO_REGISTER_KEYWORD)
target_link_libraries(lcms2::lcms2 INTERFACE "${LCMS2_LIBRARY}")
