# cmake -DFILES=a;b -DOUTPUT=x.cpp -P Embed.cmake: defines the explorer's page_files().
#
# The page's modules become one main.js, so that the first picture does not wait for rounds of
# imports. That needs no Node, as long as they only `import { names }` and `export` declarations.

set(entries "")
set(modules "")

function(embed name text)
  string(HEX "${text}" bytes)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  set(entries "${entries}      {\"${name}\", \"${bytes}\"},\n" PARENT_SCOPE)
endfunction()

# A module becomes a function that returns its exports.
function(link name text)
  string(REGEX REPLACE "\nimport ({[^}]*}) from \"\\./([^\"]*)\"" "\nconst \\1 = load(\"\\2\")"
         text "\n${text}")
  string(REGEX MATCHALL "\nexport (async )?[a-z]+ [A-Za-z_]+" exports "${text}")
  list(TRANSFORM exports REPLACE ".* " "")
  list(JOIN exports ", " exports)
  string(REPLACE "\nexport " "\n" text "${text}")
  set(modules "${modules}\"${name}\"() {${text}return { ${exports} };\n},\n" PARENT_SCOPE)
endfunction()

foreach(file IN LISTS FILES)
  cmake_path(GET file FILENAME name)
  file(READ "${file}" text)
  if(name MATCHES "\\.js$")
    link("${name}" "${text}")
  else()
    embed("${name}" "${text}")
  endif()
endforeach()

embed(main.js "const modules = {\n${modules}};
const loaded = {};
const load = (name) => loaded[name] || (loaded[name] = modules[name]());
load(\"main.js\");
")

file(WRITE "${OUTPUT}" "#include \"frontends/explorer/page_files.h\"

std::span<const chaosmap::explorer::PageFile> chaosmap::explorer::page_files() {
  static constexpr PageFile files[] = {
${entries}  };
  return files;
}
")
