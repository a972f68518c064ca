// A variant that is one call to CUB.
#pragma once

#include <algorithm>

#include "gpu/cuda/gpu_run.h"

namespace ws {

// CUB leaves its working memory to the caller, and says how much when it is given none. That is
// allocated in the first pass, which is a checked one, so no timed pass pays for it.
template <class Call>
class CubRun : public GpuRun {
 public:
  CubRun(Problem& problem, const RunSpec& spec, Call call) : GpuRun(problem, spec), call_(call) {}

  int64_t units() const override { return 1; }

 private:
  void enqueue(Range, Pass) override {
    if (!memory_) {
      WS_CUDA(call_(placement_.outputs, nullptr, bytes_));
      memory_ = allocate(Place::Device, std::max<size_t>(bytes_, 1));
    }
    WS_CUDA(call_(placement_.outputs, memory_.get(), bytes_));
  }

  Call call_;
  Allocation memory_;
  size_t bytes_ = 0;
};

template <class P>
Registered cubVariant(const std::string& name,
                      cudaError_t (*call)(P&, Place, void* memory, size_t& bytes)) {
  return implement<P>(name, [=](P& problem, const RunSpec& spec) {
    const auto bound = [&problem, call](Place place, void* memory, size_t& bytes) {
      return call(problem, place, memory, bytes);
    };
    return std::make_unique<CubRun<decltype(bound)>>(problem, spec, bound);
  });
}

}  // namespace ws
