#include "core/shared_library.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include "core/settings.h"

namespace ws {
namespace {

void* load(const std::string& folder, const std::string& name) {
#ifdef _WIN32
  if (folder.empty()) return LoadLibraryA(name.c_str());
  return LoadLibraryExA((folder + "\\" + name).c_str(), nullptr, LOAD_WITH_ALTERED_SEARCH_PATH);
#else
  return dlopen((folder.empty() ? name : folder + "/" + name).c_str(), RTLD_LAZY | RTLD_LOCAL);
#endif
}

}  // namespace

SharedLibrary::SharedLibrary(const std::vector<std::string>& names) {
  std::vector<std::string> folders = settings().libraryFolders;
  folders.emplace_back();
  for (const std::string& name : names) {
    for (const std::string& folder : folders) {
      handle_ = load(folder, name);
      if (handle_) return;
    }
  }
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
