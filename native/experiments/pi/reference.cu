// The reference for counts that would keep the CPU busy for minutes.
#include <algorithm>

#include "experiments/pi/darts.h"
#include "experiments/pi/pi.h"
#include "harness/cuda/device.h"
#include "harness/job.h"

namespace ws::pi {
namespace {

__global__ void countPlainly(uint64_t seed, Range samples, unsigned long long* total) {
  const int64_t stride = int64_t{gridDim.x} * blockDim.x;
  const int64_t thread = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  unsigned long long hits = 0;
  for (int64_t i = samples.begin + thread; i < samples.end; i += stride)
    hits += sampleHits(seed, i);
  atomicAdd(total, hits);
}

}  // namespace

int64_t countHitsOnGpu(uint64_t seed, Range someSamples) {
  // Some tens of milliseconds on any card.
  const auto blocks = static_cast<unsigned>(gpu::device().sms) * 8;
  const int64_t perLaunch = int64_t{blocks} << 22;

  Array total(Role::Counters, sizeof(int64_t));
  total.fill(Place::Device, 0);
  for (int64_t first = someSamples.begin; first < someSamples.end; first += perLaunch) {
    job::throwIfCancelled();
    job::setProgress(static_cast<double>(first) / static_cast<double>(someSamples.end));
    const Range slice{first, std::min(first + perLaunch, someSamples.end)};
    countPlainly<<<blocks, kThreads, 0, gpu::stream()>>>(
        seed, slice, total.at<unsigned long long>(Place::Device));
    WS_CUDA(cudaGetLastError());
    gpu::synchronize();
  }
  total.copy(Place::Device, Place::Host);
  return *total.at<int64_t>(Place::Host);
}

}  // namespace ws::pi
