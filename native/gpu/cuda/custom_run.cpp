#include "gpu/cuda/custom_run.h"

#include "core/stopwatch.h"
#include "runs/printed.h"

namespace ws {

CustomRun::CustomRun(Problem& problem, const RunSpec& spec) : GpuRun(problem, spec), spec_(spec) {}

const void* CustomRun::entry() {
  if (!kernel_) {
    cudaLibrary_t library = nullptr;
    WS_CUDA(cudaLibraryLoadData(&library, spec_.code.image.data(), nullptr, nullptr, 0, nullptr,
                                nullptr, 0));
    library_.reset(library);
    WS_CUDA(cudaLibraryGetKernel(&kernel_, library, spec_.code.entry.c_str()));
  }
  return kernel_;
}

std::optional<KernelFacts> CustomRun::kernelFacts() {
  KernelFacts facts;
  const Stopwatch loading;
  launchOrInspect({.inspect = &facts}, entry(), nullptr, spec_.code.sharedBytes);
  facts.loadMs = loading.ms();
  return facts;
}

void CustomRun::enqueue(Range, Pass) {
  std::vector<uint64_t> slots;
  for (const KernelArgument& argument : spec_.layout.arguments) {
    slots.push_back(argument.array ? reinterpret_cast<uintptr_t>(
                                         problem_.array(*argument.array).at(placement_.outputs))
                                   : argument.bits);
  }
  std::vector<void*> addresses;
  for (uint64_t& slot : slots) addresses.push_back(&slot);
  launchOrInspect({.spec = &spec_, .grid = spec_.geometry.grid}, entry(), addresses.data(),
                  spec_.code.sharedBytes);
}

double CustomRun::work(Range someUnits) {
  const Capture capture;
  return GpuRun::work(someUnits);
}

double CustomRun::sampleKernel(const Pace& pace) {
  const Capture capture;
  return GpuRun::sampleKernel(pace);
}

double CustomRun::sampleEndToEnd(const Pace& pace) {
  const Capture capture;
  return GpuRun::sampleEndToEnd(pace);
}

double CustomRun::sampleUnsynchronised(const Pace& pace) {
  const Capture capture;
  return GpuRun::sampleUnsynchronised(pace);
}

Profile CustomRun::profile(const Pace& pace) {
  const Capture capture;
  return GpuRun::profile(pace);
}

}  // namespace ws
