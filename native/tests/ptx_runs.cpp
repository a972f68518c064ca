// Runs given PTX on the emulator or on the card. tests/support/ptx/running.ts has the signatures.
#include <cstring>
#include <span>

#include "addon/extra_exports.h"
#include "emulator/emulation.h"
#include "emulator/ptx/module.h"

#ifdef WS_WITH_CUDA
#include "gpu/cuda/check.h"
#endif

namespace ws {
namespace {

using Arguments = const Napi::CallbackInfo&;

// Its parameters are pointers to the buffers, which it changes in place.
struct TestLaunch {
  explicit TestLaunch(Arguments args)
      : ptx(args[0].As<Napi::String>()),
        blocks(args[1].As<Napi::Number>()),
        threads(args[2].As<Napi::Number>()) {
    for (size_t index = 3; args[index].IsTypedArray(); ++index) {
      Napi::Uint8Array bytes = args[index].As<Napi::Uint8Array>();
      buffers.emplace_back(reinterpret_cast<std::byte*>(bytes.Data()), bytes.ByteLength());
    }
  }

  std::string ptx;
  uint32_t blocks;
  uint32_t threads;
  std::vector<std::span<std::byte>> buffers;
};

constexpr char kKernel[] = "test";

Napi::Value parsePtx(Arguments args) {
  const ptx::Module module = ptx::parse(args[0].As<Napi::String>().Utf8Value());
  Napi::Object files = Napi::Object::New(args.Env());
  for (const auto& [number, name] : module.files) files.Set(std::to_string(number), name);
  return files;
}

Napi::Value loadPtx(Arguments args) {
  emulator::factsOf(*emulator::loadProgram(args[0].As<Napi::String>().Utf8Value(), kKernel));
  return args.Env().Undefined();
}

// Its last argument says how to run it.
Napi::Value emulatePtx(Arguments args) {
  const TestLaunch given(args);
  const Napi::Object manner = args[args.Length() - 1].As<Napi::Object>();
  emulator::Launch launch;
  launch.takesShortcuts = !manner.Get("isPlain").ToBoolean();
  if (manner.Get("isUnanalysed").ToBoolean()) launch.analysed.emplace();
  launch.grid[0] = given.blocks;
  launch.block[0] = given.threads;
  // A loaded machine must not turn a test into a timeout.
  launch.blockLimitMs = 300'000;
  std::vector<std::vector<std::byte>> starts;
  for (const std::span<std::byte> buffer : given.buffers) {
    const uint64_t address = emulator::addressOfBuffer(starts.size());
    std::memcpy(launch.arguments.emplace_back(sizeof address).data(), &address, sizeof address);
    launch.buffers.push_back(
        {"buffer", buffer.data(), std::ssize(buffer), emulator::Buffer::Use::InputAndOutput});
    starts.emplace_back(buffer.begin(), buffer.end());
  }
  launch.resetBuffers = [&] {
    for (size_t index = 0; index < starts.size(); ++index) {
      std::copy(starts[index].begin(), starts[index].end(), given.buffers[index].begin());
    }
  };
  emulator::Emulation emulation(emulator::loadProgram(given.ptx, kKernel), std::move(launch));
  emulation.runUpTo(emulation.blocks());

  const emulator::Facts facts = emulation.facts();
  Napi::Array faults = Napi::Array::New(args.Env());
  for (const emulator::Fault& fault : facts.faults) {
    // Zero is among the operands of every instruction.
    if (fault.kind == emulator::FaultKind::DivisionByZero) continue;
    const std::string kind = std::to_string(static_cast<int>(fault.kind));
    faults.Set(faults.Length(),
               std::to_string(fault.count) + " of kind " + kind + ": " + fault.detail);
  }
  Napi::Object outcome = Napi::Object::New(args.Env());
  outcome.Set("faults", faults);
  outcome.Set("printed", facts.printed);
  return outcome;
}

const bool kOffered = addon::offerExtra("parsePtx", parsePtx) &&
                      addon::offerExtra("loadPtx", loadPtx) &&
                      addon::offerExtra("emulatePtx", emulatePtx);

#ifdef WS_WITH_CUDA
struct Release {
  void operator()(cudaLibrary_t library) const { cudaLibraryUnload(library); }
  void operator()(void* memory) const { cudaFree(memory); }
};

Napi::Value runPtxOnCard(Arguments args) {
  const TestLaunch given(args);
  std::vector<std::unique_ptr<void, Release>> owned;
  std::vector<void*> copies;
  for (const std::span<std::byte> buffer : given.buffers) {
    WS_CUDA(cudaMalloc(&copies.emplace_back(), buffer.size()));
    owned.emplace_back(copies.back());
    WS_CUDA(cudaMemcpy(copies.back(), buffer.data(), buffer.size(), cudaMemcpyHostToDevice));
  }
  std::vector<void*> parameters;
  for (void*& copy : copies) parameters.push_back(&copy);

  cudaLibrary_t library = nullptr;
  WS_CUDA(
      cudaLibraryLoadData(&library, given.ptx.c_str(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  const std::unique_ptr<std::remove_pointer_t<cudaLibrary_t>, Release> loaded(library);
  cudaKernel_t kernel = nullptr;
  WS_CUDA(cudaLibraryGetKernel(&kernel, library, kKernel));
  WS_CUDA(cudaLaunchKernel(kernel, given.blocks, given.threads, parameters.data(), 0, nullptr));
  WS_CUDA(cudaDeviceSynchronize());

  for (size_t index = 0; index < copies.size(); ++index) {
    const std::span<std::byte> buffer = given.buffers[index];
    WS_CUDA(cudaMemcpy(buffer.data(), copies[index], buffer.size(), cudaMemcpyDeviceToHost));
  }
  return args.Env().Undefined();
}

const bool kOfferedWithCuda = addon::offerExtra("runPtxOnCard", runPtxOnCard);
#endif

}  // namespace
}  // namespace ws
