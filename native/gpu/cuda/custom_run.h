#pragma once

#include "gpu/cuda/check.h"
#include "gpu/cuda/kernel_run.h"

namespace ws {

// The user's own kernel. It reads the real blockIdx, so it runs as one launch and is not traced.
class CustomRun : public GpuRun {
 public:
  CustomRun(Problem& problem, const RunSpec& spec);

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
  std::unique_ptr<CUlib_st, Unload> library_;
  cudaKernel_t kernel_ = nullptr;
};

}  // namespace ws
