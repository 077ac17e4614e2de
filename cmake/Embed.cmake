# cmake -DFILES=a;b -DOUTPUT=x.cpp -DHEADER=x.h -DFUNCTION=f -P Embed.cmake
# Defines the function that the header declares, which returns a span of names and contents.

set(entries "")
foreach(file IN LISTS FILES)
  cmake_path(GET file FILENAME name)
  file(READ "${file}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "      {\"${name}\", \"${bytes}\"},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"${HEADER}\"

auto ${FUNCTION}() -> decltype(${FUNCTION}()) {
  static constexpr decltype(${FUNCTION}())::value_type files[] = {
${entries}  };
  return files;
}
")
