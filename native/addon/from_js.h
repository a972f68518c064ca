// Arguments from JavaScript. One of the wrong type throws a JavaScript error.
#pragma once

#include <napi.h>

#include "core/settings.h"
#include "emulator/emulated_run.h"
#include "gpu/compiling/nvrtc.h"
#include "runs/run.h"

namespace ws::addon {

template <class Convert>
auto listFrom(Napi::Value value, Convert convert) {
  const auto array = value.As<Napi::Array>();
  std::vector<decltype(convert(value))> items;
  for (uint32_t i = 0; i < array.Length(); ++i) items.push_back(convert(array.Get(i)));
  return items;
}

double numberFrom(Napi::Value value);
int64_t integerFrom(Napi::Value value);
std::string textFrom(Napi::Value value);
Params paramsFrom(Napi::Value value);
Layout layoutFrom(Napi::Value value);
RunSpec specFrom(Napi::Value value);
nvrtc::Order orderFrom(Napi::Value value);
ReplayScope scopeFrom(Napi::Value value);
Pace paceFrom(Napi::Value value);
Window windowFrom(Napi::Value value);
Settings settingsFrom(Napi::Value value);

}  // namespace ws::addon
