# Writes OUTPUT, a C++ file that defines sourceFiles() with the text of every experiment's files.
# Run with: cmake -DROOT=<native folder> -DOUTPUT=<file> -P embed_sources.cmake
file(GLOB_RECURSE paths RELATIVE "${ROOT}" "${ROOT}/experiments/*")
set(arrays "")
set(entries "")
foreach(path IN LISTS paths)
  string(MAKE_C_IDENTIFIER "${path}" name)
  file(READ "${ROOT}/${path}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char ${name}[] = {${bytes}};\n")
  string(APPEND entries "{\"${path}\", {reinterpret_cast<const char*>(${name}), sizeof ${name}}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"harness/sources.h\"\n${arrays}"
  "std::vector<ws::SourceFile> ws::sourceFiles() { return {\n${entries}}; }\n")
