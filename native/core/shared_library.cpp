#include "core/shared_library.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include <map>

namespace ws {
namespace {

void* load(const std::string& file) {
#ifdef _WIN32
  // The functions that take bytes read them in the system's code page, which lacks most letters.
  std::wstring wide(file.size() + 1, L'\0');
  MultiByteToWideChar(CP_UTF8, 0, file.c_str(), -1, wide.data(), static_cast<int>(wide.size()));
  // The flag finds the libraries that it needs in its own folder.
  const bool isPath = file.find('\\') != std::string::npos;
  return LoadLibraryExW(wide.c_str(), nullptr, isPath ? LOAD_WITH_ALTERED_SEARCH_PATH : 0);
#else
  return dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);
#endif
}

}  // namespace

SharedLibrary::SharedLibrary(const std::vector<std::string>& files) {
  for (const std::string& file : files) {
    if (!handle_) handle_ = load(file);
  }
}

SharedLibrary& toolkitLibrary(std::string_view name) {
  static auto* const libraries = new std::map<std::string, SharedLibrary>;
  return (*libraries)[std::string(name)];
}

void* SharedLibrary::symbol(const char* name) const {
  if (!handle_) return nullptr;
#ifdef _WIN32
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
#else
  return dlsym(handle_, name);
#endif
}

}  // namespace ws
