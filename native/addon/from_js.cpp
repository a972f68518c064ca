#include "addon/from_js.h"

namespace ws::addon {
namespace {

Index2 shapeFrom(Napi::Value value) {
  const auto pair = value.As<Napi::Array>();
  return {integerFrom(pair.Get(0u)), integerFrom(pair.Get(1u))};
}

Params::Value paramFrom(Napi::Value value) {
  if (value.IsBoolean()) return value.As<Napi::Boolean>().Value();
  if (value.IsString()) return textFrom(value);
  if (value.IsArray()) return listFrom(value, numberFrom);
  return numberFrom(value);
}

KernelCode codeFrom(Napi::Object code) {
  const auto image = code.Get("image").As<Napi::Uint8Array>();
  const auto textIfAny = [&](const char* name) {
    return code.Get(name).IsString() ? textFrom(code.Get(name)) : "";
  };
  return {.image = {reinterpret_cast<const char*>(image.Data()), image.ByteLength()},
          .entry = textFrom(code.Get("entry")),
          .sharedBytes = static_cast<int>(integerFrom(code.Get("sharedBytes"))),
          .ownStream = code.Get("ownStream").ToBoolean(),
          .parameters = listFrom(code.Get("parameters"), textFrom),
          .isBuiltIn = code.Get("isBuiltIn").ToBoolean(),
          .takesScratch = code.Get("takesScratch").ToBoolean(),
          .setUpEntry = textIfAny("setUpEntry"),
          .slicedEntry = textIfAny("slicedEntry"),
          .tracedEntry = textIfAny("tracedEntry"),
          .tracedImage = textIfAny("tracedImage"),
          .constantInputs = code.Get("constantInputs").IsArray()
                                ? listFrom(code.Get("constantInputs"), textFrom)
                                : std::vector<std::string>{}};
}

}  // namespace

double numberFrom(Napi::Value value) { return value.As<Napi::Number>().DoubleValue(); }

int64_t integerFrom(Napi::Value value) { return value.As<Napi::Number>().Int64Value(); }

std::string textFrom(Napi::Value value) { return value.As<Napi::String>().Utf8Value(); }

Params paramsFrom(Napi::Value value) {
  const auto object = value.As<Napi::Object>();
  Params params;
  for (const std::string& name : listFrom(object.GetPropertyNames(), textFrom)) {
    params.set(name, paramFrom(object.Get(name)));
  }
  return params;
}

RunSpec specFrom(Napi::Value value) {
  const auto object = value.As<Napi::Object>();
  const std::string ranOn = textFrom(object.Get("ranOn"));
  const auto native = object.Get("native").As<Napi::Object>();
  RunSpec spec{textFrom(native.Get("experiment")),
               textFrom(native.Get("variant")),
               ranOn == "gpu"      ? Target::Gpu
               : ranOn == "replay" ? Target::Replay
                                   : Target::Cpu,
               paramsFrom(object.Get("params")),
               layoutFrom(native.Get("layout")),
               {}};
  if (const Napi::Value launch = object.Get("launch"); launch.IsObject()) {
    spec.geometry = {shapeFrom(launch.As<Napi::Object>().Get("block")),
                     shapeFrom(launch.As<Napi::Object>().Get("grid"))};
  }
  if (const Napi::Value code = object.Get("code"); code.IsObject())
    spec.code = codeFrom(code.As<Napi::Object>());
  return spec;
}

nvrtc::Order orderFrom(Napi::Value value) {
  const auto object = value.As<Napi::Object>();
  nvrtc::Order order{textFrom(object.Get("name")),
                     textFrom(object.Get("source")),
                     {},
                     listFrom(object.Get("options"), textFrom)};
  const auto headers = object.Get("headers").As<Napi::Object>();
  for (const std::string& name : listFrom(headers.GetPropertyNames(), textFrom))
    order.headers[name] = textFrom(headers.Get(name));
  return order;
}

ReplayScope scopeFrom(Napi::Value value) {
  const auto object = value.As<Napi::Object>();
  ReplayScope scope{
      {}, object.Get("skipsOthers").ToBoolean(), numberFrom(object.Get("blockLimitMs"))};
  if (const Napi::Value steps = object.Get("blockLimitSteps"); steps.IsNumber())
    scope.blockLimitSteps = static_cast<uint64_t>(integerFrom(steps));
  if (const Napi::Value blocks = object.Get("analysed"); blocks.IsArray())
    scope.analysed = listFrom(blocks, integerFrom);
  scope.forgetsWriters = object.Get("forgetsWriters").ToBoolean();
  return scope;
}

Pace paceFrom(Napi::Value value) {
  const auto object = value.As<Napi::Object>();
  return {integerFrom(object.Get("slice")), integerFrom(object.Get("repeats"))};
}

Window windowFrom(Napi::Value value) {
  const auto field = [&](const char* name) {
    return integerFrom(value.As<Napi::Object>().Get(name));
  };
  return {field("row"),     field("col"),    field("rowStep"),
          field("colStep"), field("height"), field("width")};
}

Settings settingsFrom(Napi::Value value) {
  const auto object = value.As<Napi::Object>();
  return {static_cast<int>(integerFrom(object.Get("threads"))), textFrom(object.Get("simdLimit")),
          object.Get("profiling").ToBoolean()};
}

}  // namespace ws::addon
