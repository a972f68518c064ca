#pragma once

#include <string_view>
#include <vector>

namespace ws {

struct SourceFile {
  // Relative to native/.
  std::string_view path;
  std::string_view text;
};

// The experiments' files as they were compiled. cmake/embed_sources.cmake generates the definition.
std::vector<SourceFile> sourceFiles();

}  // namespace ws
