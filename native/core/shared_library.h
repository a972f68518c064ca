#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"

namespace ws {

// A library that may or may not be on this machine. It stays loaded until the process ends.
class SharedLibrary {
 public:
  SharedLibrary() = default;
  // Loads the first of these that it can. Each is a full path in UTF-8, or a name for the system to
  // look for.
  explicit SharedLibrary(const std::vector<std::string>& files);

  bool loaded() const { return handle_ != nullptr; }

  // Null if the library or the function is missing.
  template <class Signature>
  Signature* find(const char* name) const {
    return reinterpret_cast<Signature*>(symbol(name));
  }

  template <class Signature>
  Signature* require(const char* name) const {
    if (Signature* function = find<Signature>(name)) return function;
    throw Error(Fault::Unavailable, std::string("No installed library provides ") + name);
  }

  // For a function that has no declaration here. The arguments' types must be exactly its own.
  template <class Result = int, class... Args>
  Result call(const std::string& name, Args... args) const {
    return require<Result(Args...)>(name.c_str())(args...);
  }

 private:
  void* symbol(const char* name) const;

  void* handle_ = nullptr;
};

// A library of the user's CUDA toolkit, such as "cublas". It is empty until the engine has chosen
// a file for it.
SharedLibrary& toolkitLibrary(std::string_view name);

}  // namespace ws
