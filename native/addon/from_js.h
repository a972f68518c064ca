// Arguments from JavaScript. One of the wrong type throws a JavaScript error.
#pragma once

#include <napi.h>

#include "core/settings.h"
#include "emulator/emulated_run.h"
#include "gpu/compiling/nvrtc.h"
#include "runs/run.h"

namespace ws::addon {

int64_t integerFrom(Napi::Value value);
std::string textFrom(Napi::Value value);
Params paramsFrom(Napi::Value value);
RunSpec specFrom(Napi::Value value);
nvrtc::Order orderFrom(Napi::Value value);
ReplayScope scopeFrom(Napi::Value value);
Pace paceFrom(Napi::Value value);
Window windowFrom(Napi::Value value);
Settings settingsFrom(Napi::Value value);

}  // namespace ws::addon
