#pragma once

#include "core/stopwatch.h"
#include "core/thread_pool.h"
#include "gpu/cuda/gpu_run.h"
#include "gpu/cuda/timer.h"
#include "tuned/transfer/transfer.h"

namespace ws::transfer {

// A run whose work is the copy itself: the matrix first, then the vector.
class CopyRun : public GpuRun {
 public:
  CopyRun(Transfer& transfer, const RunSpec& spec)
      : GpuRun(transfer, spec),
        direction_(towardsDevice(spec.params) ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost),
        transfer_(transfer) {}

  int64_t units() const override { return transfer_.floats(); }
  std::optional<Copies> copies() const override { return std::nullopt; }

  double sampleKernel(const Pace& pace) override {
    // A copy of pageable memory blocks the host, which could then never release the blocker.
    const bool pinned = placement_.inputs == Place::Pinned || placement_.outputs == Place::Pinned;
    return pinned ? GpuRun::sampleKernel(pace) : sampleEndToEnd(pace);
  }

  double sampleEndToEnd(const Pace& pace) override {
    gpu::flushL2();
    gpu::synchronize();
    rouseThreads();
    const Stopwatch stopwatch;
    workThrough(pace);
    return stopwatch.ms();
  }

 protected:
  virtual void copy(std::byte* to, const std::byte* from, int64_t bytes) = 0;

  const cudaMemcpyKind direction_;

 private:
  void enqueue(Range floats, Pass) override {
    const int64_t split = std::clamp(transfer_.cells(), floats.begin, floats.end);
    for (const Range part : {Range{floats.begin, split}, Range{split, floats.end}}) {
      if (part.size() == 0) continue;
      copy(transfer_.output.at(placement_.outputs) + part.begin * kCellBytes,
           transfer_.source.at(placement_.inputs) + part.begin * kCellBytes,
           part.size() * kCellBytes);
    }
  }

  Transfer& transfer_;
};

template <class Copy>
Registered copyVariant(const std::string& name) {
  return implement<Transfer>(name, [](Transfer& transfer, const RunSpec& spec) {
    return std::make_unique<Copy>(transfer, spec);
  });
}

}  // namespace ws::transfer
