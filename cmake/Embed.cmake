# cmake -DFILES=a;b -DOUTPUT=x.cpp -P Embed.cmake: defines the explorer's page_files().

set(entries "")
foreach(file IN LISTS FILES)
  cmake_path(GET file FILENAME name)
  file(READ "${file}" bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "      {\"${name}\", \"${bytes}\"},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include \"frontends/explorer/page_files.h\"

std::span<const chaosmap::explorer::PageFile> chaosmap::explorer::page_files() {
  static constexpr PageFile files[] = {
${entries}  };
  return files;
}
")
