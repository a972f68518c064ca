#pragma once

#include "gpu/cuda/kernel_module.h"
#include "gpu/cuda/kernel_run.h"

namespace ws {

// A plain __global__ function: a textbook kernel, a teacher's or the user's. A launch of its whole
// grid runs it as it was written. Slices and traced passes run the copies that KernelCode names.
class PlainKernelRun : public KernelRun {
 public:
  PlainKernelRun(Problem& problem, const RunSpec& spec);

  int64_t units() const override { return isSliced() ? blocks_ : 1; }
  void begin() override;
  std::optional<KernelFacts> kernelFacts() override;
  std::vector<double> rowTable() override;

  // Each catches what the kernel prints.
  double work(Range someUnits) override;
  double sampleKernel(const Pace& pace) override;
  double sampleEndToEnd(const Pace& pace) override;
  double sampleUnsynchronised(const Pace& pace) override;
  Profile profile(const Pace& pace) override;
  std::vector<uint64_t> writers(const Window& window, const Pace& pace) override;
  BlockTrace blockTimes(int64_t mostBlocks, const Pace& pace) override;

 private:
  bool isSliced() const { return !spec_.code.slicedEntry.empty(); }
  Range blocksOf(Range someUnits) const override;
  uint64_t addressOf(Array& array) const;
  KernelModule& kernels();
  KernelModule& tracedKernels();
  void fillConstants(KernelModule& module);
  void launch(const LaunchOrder& order);
  template <class Work>
  auto catchingPrints(Work pass) const;

  const int64_t blocks_;
  std::shared_ptr<KernelModule> kernels_, tracedKernels_;
};

}  // namespace ws
