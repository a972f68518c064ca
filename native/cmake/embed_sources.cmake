# Writes OUTPUT, a C++ file that defines sourceFiles() with the text of each of PATHS.
# Run with: cmake -DROOT=<native folder> -DOUTPUT=<file> -DPATHS=<list> -P embed_sources.cmake
set(arrays "")
set(entries "")
foreach(path IN LISTS PATHS)
  string(MAKE_C_IDENTIFIER "${path}" name)
  file(READ "${ROOT}/${path}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char ${name}[] = {${bytes}};\n")
  string(APPEND entries "{\"${path}\", {reinterpret_cast<const char*>(${name}), sizeof ${name}}},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"core/sources.h\"\n${arrays}"
  "std::vector<ws::SourceFile> ws::sourceFiles() { return {\n${entries}}; }\n")
