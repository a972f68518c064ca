// Runs a kernel on the emulator with any arguments. tests/support/ptx/running.ts has the
// signatures.
#include "addon/extra_exports.h"
#include "addon/from_js.h"
#include "emulator/emulation.h"

namespace ws::addon {
namespace {

using Arguments = const Napi::CallbackInfo&;

emulator::Triple shapeOf(Napi::Value value) {
  const std::vector<int64_t> sides = listFrom(value, integerFrom);
  return {sides.at(0), sides.at(1), 1};
}

std::vector<std::byte> copyOf(Napi::Value value) {
  const auto bytes = value.As<Napi::Uint8Array>();
  const auto* first = reinterpret_cast<const std::byte*>(bytes.Data());
  return {first, first + bytes.ByteLength()};
}

emulator::Buffer bufferOf(Napi::Value value) {
  auto bytes = value.As<Napi::Uint8Array>();
  return {"buffer", reinterpret_cast<std::byte*>(bytes.Data()),
          static_cast<int64_t>(bytes.ByteLength()), emulator::Buffer::Use::InputAndOutput};
}

Napi::Value addressOfBuffer(Arguments args) {
  return Napi::BigInt::New(args.Env(), emulator::addressOfBuffer(integerFrom(args[0])));
}

// Answers with the number of faults.
Napi::Value emulateLaunch(Arguments args) {
  emulator::Launch launch;
  launch.grid = shapeOf(args[2]);
  launch.block = shapeOf(args[3]);
  launch.arguments = listFrom(args[4], copyOf);
  launch.buffers = listFrom(args[5], bufferOf);
  launch.blockLimitMs = 300'000;
  launch.resetBuffers = [buffers = launch.buffers, starts = listFrom(args[5], copyOf)] {
    for (size_t index = 0; index < starts.size(); ++index)
      std::copy(starts[index].begin(), starts[index].end(), buffers[index].data);
  };
  emulator::Emulation emulation(emulator::loadProgram(textFrom(args[0]), textFrom(args[1])),
                                std::move(launch));
  emulation.runUpTo(emulation.blocks());
  return Napi::Number::New(args.Env(), static_cast<double>(emulation.facts().faults.size()));
}

const bool kOffered =
    offerExtra("addressOfBuffer", addressOfBuffer) && offerExtra("emulateLaunch", emulateLaunch);

}  // namespace
}  // namespace ws::addon
