// How the test addon offers functions that the real one lacks.
#pragma once

#include <napi.h>

#include <map>
#include <string>

namespace ws::addon {

using Export = Napi::Value (*)(const Napi::CallbackInfo&);

inline std::map<std::string, Export>& extraExports() {
  static auto* instance = new std::map<std::string, Export>;
  return *instance;
}

// `const bool kOffered = offerExtra("name", function);` at namespace scope. The function runs on
// JavaScript's own thread, and an Error that it throws becomes a JavaScript error.
inline bool offerExtra(const std::string& name, Export function) {
  return extraExports().emplace(name, function).second;
}

}  // namespace ws::addon
