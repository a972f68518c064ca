#include "addon/to_js.h"

#include <algorithm>

#include "runs/writer_log.h"

namespace ws::addon {
namespace {

// Always a copy: Electron refuses buffers that V8 did not allocate.
template <class Element, class Items, class Convert>
Napi::Value typedArray(Napi::Env env, const Items& items, Convert convert) {
  auto array = Napi::TypedArrayOf<Element>::New(env, items.size());
  std::transform(items.begin(), items.end(), array.Data(),
                 [&](const auto& item) { return static_cast<Element>(convert(item)); });
  return array;
}

constexpr auto kAsItIs = [](auto item) { return item; };

}  // namespace

Napi::Value toJs(Napi::Env env, const Error& error) {
  constexpr const char* kFaults[] = {"cuda", "memory", "unavailable", "cancelled", "internal"};
  Fields fields(env);
  fields("fault", kFaults[static_cast<int>(error.fault)])("message", error.what())("sticky",
                                                                                   error.sticky);
  if (!error.call.empty()) {
    fields("call", Fields(env)("text", error.call)("error", error.name)("file", error.file)(
                       "line", error.line));
  }
  return fields;
}

Napi::Value toJs(Napi::Env env, const Index2& shape) {
  return toJs(env, std::vector{shape.x, shape.y});
}

Napi::Value toJs(Napi::Env env, const Geometry& geometry) {
  return Fields(env)("block", geometry.block)("grid", geometry.grid);
}

Napi::Value toJs(Napi::Env env, const Footprint& footprint) {
  const auto at = [&](Place place) { return footprint[static_cast<size_t>(place)]; };
  return Fields(env)("host", at(Place::Host))("pinned", at(Place::Pinned))(
      "device", at(Place::Device))("managed", at(Place::Managed));
}

Napi::Value toJs(Napi::Env env, const SourceFile& file) {
  return Fields(env)("path", file.path)("text", file.text);
}

Napi::Value toJs(Napi::Env env, const gpu::DeviceFacts& device) {
  Fields fields(env);
  fields("name", device.name);
  fields("major", device.major);
  fields("minor", device.minor);
  fields("sms", device.sms);
  fields("memoryBytes", device.memoryBytes);
  fields("l2Bytes", device.l2Bytes);
  fields("clockKHz", device.clockKHz);
  fields("memoryClockKHz", device.memoryClockKHz);
  fields("memoryBusBits", device.memoryBusBits);
  fields("maxThreadsPerBlock", device.maxThreadsPerBlock);
  fields("maxThreadsPerSm", device.maxThreadsPerSm);
  fields("maxBlocksPerSm", device.maxBlocksPerSm);
  fields("registersPerSm", device.registersPerSm);
  fields("sharedBytesPerSm", device.sharedBytesPerSm);
  fields("sharedBytesPerBlock", device.sharedBytesPerBlock);
  fields("reservedSharedBytesPerBlock", device.reservedSharedBytesPerBlock);
  fields("maxGrid", device.maxGrid);
  fields("managedMemory", device.managedMemory);
  fields("concurrentManagedAccess", device.concurrentManagedAccess);
  fields("watchdog", device.watchdog);
  fields("integrated", device.integrated);
  return fields;
}

Napi::Value toJs(Napi::Env env, const gpu::LibraryFacts& library) {
  return Fields(env)("name", library.name)("loaded", library.loaded)("version", library.version);
}

Napi::Value toJs(Napi::Env env, const gpu::CudaFacts& cuda) {
  Fields fields(env);
  fields("runtimeVersion", cuda.runtimeVersion);
  fields("driverVersion", cuda.driverVersion);
  fields("driverRelease", cuda.driverRelease);
  fields("architectures", cuda.architectures);
  fields("error", cuda.error);
  fields("devices", cuda.devices);
  fields("libraries", cuda.libraries);
  return fields;
}

Napi::Value toJs(Napi::Env env, const nvrtc::Output& output) {
  return Fields(env)("log", output.log)("ptx", output.ptx)(
      "cubin", typedArray<uint8_t>(env, output.cubin, kAsItIs));
}

Napi::Value toJs(Napi::Env env, const std::vector<std::byte>& bytes) {
  return typedArray<uint8_t>(env, bytes, kAsItIs);
}

Napi::Value toJs(Napi::Env env, const KernelFacts& kernel) {
  Fields fields(env);
  fields("registers", kernel.registers);
  fields("sharedBytes", kernel.sharedBytes);
  fields("localBytes", kernel.localBytes);
  fields("maxThreadsPerBlock", kernel.maxThreadsPerBlock);
  fields("loadMs", kernel.loadMs);
  return fields;
}

Napi::Value toJs(Napi::Env env, const BadCell& cell) {
  return Fields(env)("index", cell.index)("value", cell.value)("expected", cell.expected);
}

Napi::Value toJs(Napi::Env env, const Tally& tally) {
  // The counters are unsigned, and a wrong kernel may leave anything in them.
  return Fields(env)("hits", static_cast<uint64_t>(tally.hits))("drawn",
                                                                static_cast<uint64_t>(tally.drawn));
}

Napi::Value toJs(Napi::Env env, const MatrixCheck& check) {
  Fields fields(env);
  fields("kind", "matrix");
  fields("method", check.method);
  fields("unwritten", check.unwritten);
  fields("wrong", check.wrong);
  fields("checksum", check.checksum);
  fields("firstWrong", check.firstWrong);
  fields("relativeError", check.relativeError);
  fields("array", check.array);
  return fields;
}

Napi::Value toJs(Napi::Env env, const TallyCheck& check) {
  Fields fields(env);
  fields("kind", "tally");
  fields("method", check.method);
  fields("tally", check.tally);
  fields("expectedHits", check.expectedHits);
  fields("fewestHits", check.fewestHits);
  fields("mostHits", check.mostHits);
  return fields;
}

Napi::Value toJs(Napi::Env env, const ProbeCheck& check) {
  return Fields(env)("testsPrecision", check.testsPrecision)("wrong", check.wrong)(
      "firstWrong", check.firstWrong)("worstError", check.worstError);
}

Napi::Value toJs(Napi::Env env, const Overrun& overrun) {
  return Fields(env)("writes", overrun.writes)("reach", overrun.reach);
}

Napi::Value toJs(Napi::Env env, const Verdict& verdict) {
  const auto check =
      std::visit([&](const auto& either) { return toJs(env, either); }, verdict.check);
  Fields fields(env);
  fields("check", check);
  fields("overrun", verdict.damage.overrun);
  fields("changedInputs", verdict.damage.changedInputs);
  fields("rowTable", verdict.rowTable);
  return fields;
}

Napi::Value toJs(Napi::Env env, const Tile& tile) {
  Fields fields(env);
  if (tile.type == CellType::Float32) {
    fields("value", typedArray<float>(env, tile.values, kAsItIs));
  } else if (tile.type == CellType::Int32 || tile.type == CellType::Uint8) {
    fields("value", typedArray<int32_t>(env, tile.values, kAsItIs));
  } else {
    fields("value", typedArray<double>(env, tile.values, kAsItIs));
  }
  fields("error", typedArray<float>(env, tile.error, kAsItIs));
  fields("state", typedArray<uint8_t>(env, tile.state, kAsItIs));
  return fields;
}

Napi::Value toJs(Napi::Env env, const Writers& writers) {
  const auto part = [](int shift, uint64_t mask) {
    return [=](uint64_t writer) {
      const auto value = static_cast<int64_t>(writer >> shift & mask);
      return writer == kNoWriter || (shift == 0 && value == kNoSm) ? -1 : value;
    };
  };
  Fields fields(env);
  fields("block", typedArray<double>(env, writers.packed, part(20, kNoWriter)));
  fields("thread", typedArray<int16_t>(env, writers.packed, part(10, 1023)));
  fields("sm", typedArray<int16_t>(env, writers.packed, part(0, 1023)));
  if (!writers.lines.empty()) fields("line", typedArray<int32_t>(env, writers.lines, kAsItIs));
  return fields;
}

// Times count from the earliest start, since the timer's own values do not fit in a double.
Napi::Value toJs(Napi::Env env, const BlockTrace& trace) {
  auto origin = ~0ull;
  for (const BlockTimes& block : trace.blocks) origin = std::min(origin, block.startNs);
  const auto column = [&](auto read) { return typedArray<double>(env, trace.blocks, read); };
  Fields fields(env);
  fields("startNs", column([=](const BlockTimes& block) { return block.startNs - origin; }));
  fields("endNs", column([=](const BlockTimes& block) { return block.endNs - origin; }));
  fields("startCycle", column([](const BlockTimes& block) { return block.startCycle; }));
  fields("sm", column([](const BlockTimes& block) { return block.sm; }));
  fields("timerStepNs", trace.timerStepNs);
  return fields;
}

Napi::Value toJs(Napi::Env env, const Phase& phase) {
  return Fields(env)("name", phase.name)("ms", phase.ms);
}

Napi::Value toJs(Napi::Env env, const Span& span) {
  return Fields(env)("name", span.name)("chunk", span.chunk)("startMs", span.startMs)("endMs",
                                                                                      span.endMs);
}

Napi::Value toJs(Napi::Env env, Copies copies) {
  constexpr const char* kNames[] = {"pageable", "staged", "pinned", "overlapped"};
  return Napi::String::New(env, kNames[static_cast<size_t>(copies)]);
}

Napi::Value toJs(Napi::Env env, const Migration& migration) {
  Fields fields(env);
  fields("bytesToDevice", migration.bytesToDevice);
  fields("bytesToHost", migration.bytesToHost);
  fields("gpuFaultGroups", migration.gpuFaultGroups);
  fields("cpuFaults", migration.cpuFaults);
  return fields;
}

Napi::Value toJs(Napi::Env env, const Profile& profile) {
  Fields fields(env);
  fields("phases", profile.phases);
  fields("migration", profile.migration);
  fields("pinningMs", profile.pinningMs);
  if (!profile.overlap.empty()) fields("overlap", profile.overlap);
  return fields;
}

}  // namespace ws::addon
