// Results for JavaScript. electron/engine/addon/addon.ts declares the same shapes.
#pragma once

#include <napi.h>

#include <cstring>
#include <type_traits>

#include "addon/workbench.h"
#include "core/gpu.h"
#include "core/sources.h"
#include "emulator/program_outline.h"
#include "gpu/compiling/nvrtc.h"

namespace ws::addon {

Napi::Value toJs(Napi::Env env, const Error& error);
Napi::Value toJs(Napi::Env env, const Index2& shape);
Napi::Value toJs(Napi::Env env, const Geometry& geometry);
Napi::Value toJs(Napi::Env env, const Footprint& footprint);
Napi::Value toJs(Napi::Env env, const SourceFile& file);
Napi::Value toJs(Napi::Env env, const gpu::DeviceFacts& device);
Napi::Value toJs(Napi::Env env, const gpu::LibraryFacts& library);
Napi::Value toJs(Napi::Env env, const gpu::CudaFacts& cuda);
Napi::Value toJs(Napi::Env env, const nvrtc::Output& output);
Napi::Value toJs(Napi::Env env, const std::vector<std::byte>& bytes);
Napi::Value toJs(Napi::Env env, const KernelFacts& kernel);
Napi::Value toJs(Napi::Env env, const BadCell& cell);
Napi::Value toJs(Napi::Env env, const Tally& tally);
Napi::Value toJs(Napi::Env env, const MatrixCheck& check);
Napi::Value toJs(Napi::Env env, const TallyCheck& check);
Napi::Value toJs(Napi::Env env, const ProbeCheck& check);
Napi::Value toJs(Napi::Env env, const Overrun& overrun);
Napi::Value toJs(Napi::Env env, const Verdict& verdict);
Napi::Value toJs(Napi::Env env, const Tile& tile);
Napi::Value toJs(Napi::Env env, const BlockTrace& trace);
Napi::Value toJs(Napi::Env env, const Phase& phase);
Napi::Value toJs(Napi::Env env, const Span& span);
Napi::Value toJs(Napi::Env env, Copies copies);
Napi::Value toJs(Napi::Env env, const Migration& migration);
Napi::Value toJs(Napi::Env env, const Profile& profile);
// Typed arrays, in which -1 means no writer.
Napi::Value toJs(Napi::Env env, const Writers& writers);

Napi::Value toJs(Napi::Env env, const emulator::Line& line);
Napi::Value toJs(Napi::Env env, const emulator::Actor& actor);
Napi::Value toJs(Napi::Env env, const emulator::Location& location);
Napi::Value toJs(Napi::Env env, const emulator::Fault& fault);
Napi::Value toJs(Napi::Env env, const emulator::LineCost& cost);
Napi::Value toJs(Napi::Env env, const emulator::WarpStep& step);
Napi::Value toJs(Napi::Env env, const emulator::Facts& facts);
Napi::Value toJs(Napi::Env env, const ProgramOutline& outline);

inline Napi::Value toJs(Napi::Env, Napi::Value value) { return value; }

inline Napi::Value toJs(Napi::Env env, std::string_view text) {
  return Napi::String::New(env, text.data(), text.size());
}

template <class T>
requires std::is_arithmetic_v<T> Napi::Value toJs(Napi::Env env, T value) {
  if constexpr (std::is_same_v<T, bool>) {
    return Napi::Boolean::New(env, value);
  } else {
    return Napi::Number::New(env, static_cast<double>(value));
  }
}

template <class T>
Napi::Value toJs(Napi::Env env, const std::optional<T>& value) {
  return value ? toJs(env, *value) : env.Undefined();
}

template <class T>
Napi::Value toJs(Napi::Env env, const std::vector<T>& items) {
  auto array = Napi::Array::New(env, items.size());
  for (uint32_t i = 0; i < items.size(); ++i) array.Set(i, toJs(env, items[i]));
  return array;
}

template <class T, size_t kCount>
Napi::Value toJs(Napi::Env env, const std::array<T, kCount>& items) {
  auto array = Napi::Array::New(env, kCount);
  for (uint32_t i = 0; i < kCount; ++i) array.Set(i, toJs(env, items[i]));
  return array;
}

// Builds an object: Fields(env)("x", 1)("y", 2). An empty optional is left out.
class Fields {
 public:
  explicit Fields(Napi::Env env) : object_(Napi::Object::New(env)) {}

  template <class T>
  Fields& operator()(const char* name, const T& field) {
    const Napi::Value value = toJs(object_.Env(), field);
    if (!value.IsUndefined()) object_.Set(name, value);
    return *this;
  }

  operator Napi::Value() const { return object_; }

 private:
  Napi::Object object_;
};

}  // namespace ws::addon
