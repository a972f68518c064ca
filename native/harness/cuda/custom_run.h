#pragma once

#include <cstring>

#include "harness/cuda/check.h"
#include "harness/cuda/kernel_run.h"

namespace ws {

// A kernel's arguments, each in a slot of its own.
using KernelArguments = std::vector<uint64_t>;

template <class... Args>
KernelArguments arguments(Args... args) {
  const auto slotOf = [](auto argument) {
    static_assert(sizeof argument <= sizeof(uint64_t));
    uint64_t slot = 0;
    std::memcpy(&slot, &argument, sizeof argument);
    return slot;
  };
  return {slotOf(args)...};
}

// The user's own kernel. It reads the real blockIdx, so it runs as one launch and is not traced.
class CustomRun : public GpuRun {
 public:
  CustomRun(Problem& problem, const RunSpec& spec, std::function<KernelArguments(Place)> arguments);

  int64_t units() const override { return 1; }
  std::optional<KernelFacts> kernelFacts() override;

  // Each catches what the kernel prints.
  double work(Range someUnits) override;
  double sampleKernel(const Pace& pace) override;
  double sampleEndToEnd(const Pace& pace) override;
  double sampleUnsynchronised(const Pace& pace) override;
  Profile profile(const Pace& pace) override;

 private:
  void enqueue(Range, Pass) override;
  const void* entry();

  struct Unload {
    void operator()(cudaLibrary_t library) const { cudaLibraryUnload(library); }
  };
  RunSpec spec_;
  std::function<KernelArguments(Place)> arguments_;
  std::unique_ptr<CUlib_st, Unload> library_;
  cudaKernel_t kernel_ = nullptr;
};

// `list(problem, place)` gives the arguments that the experiment's template.cuh declares.
template <class P, class List>
Registered customKernel(List list) {
  return implement<P>("custom", [=](P& problem, const RunSpec& spec) {
    return std::make_unique<CustomRun>(
        problem, spec, [&problem, list](Place place) { return list(problem, place); });
  });
}

}  // namespace ws
