# dejavu_sans: the font's file as a C array, so that the program needs no font where it runs.

find_file(DEJAVU_SANS_FILE DejaVuSans.ttf PATH_SUFFIXES
  share/fonts/truetype/dejavu share/fonts/dejavu-sans-fonts share/fonts/dejavu share/fonts/TTF)
if(NOT DEJAVU_SANS_FILE)
  message(STATUS "DejaVu Sans is not installed: fetching version 2.37")
  set(dejavu_releases https://github.com/dejavu-fonts/dejavu-fonts/releases/download)
  FetchContent_Declare(dejavu
    URL ${dejavu_releases}/version_2_37/dejavu-sans-ttf-2.37.zip
    URL_HASH SHA256=5c6e497a2f36552cb5ffb112c413a6af39c0f3c47653662b90b4fa6499822fd7)
  FetchContent_MakeAvailable(dejavu)
  set(DEJAVU_SANS_FILE "${dejavu_SOURCE_DIR}/ttf/DejaVuSans.ttf")
endif()

set(font_source "${CMAKE_CURRENT_BINARY_DIR}/dejavu_sans.c")
if("${DEJAVU_SANS_FILE}" IS_NEWER_THAN "${font_source}")
  file(READ "${DEJAVU_SANS_FILE}" font_bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," font_bytes "${font_bytes}")
  file(WRITE "${font_source}"
    "static const unsigned char bytes[] = {${font_bytes}};\n"
    "const unsigned char* chaosmap_dejavu_sans(void) { return bytes; }\n")
endif()
add_library(dejavu_sans STATIC "${font_source}")
