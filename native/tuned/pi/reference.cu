// The reference for counts that would keep the CPU busy for minutes.
#include <algorithm>

#include "core/job.h"
#include "gpu/cuda/device.h"
#include "tuned/pi/darts.h"
#include "tuned/pi/pi.h"
#include "tuned/pi/reference.h"

namespace ws::pi {
namespace {

__global__ void countPlainly(uint64_t seed, Range samples, unsigned long long* totals) {
  const int64_t stride = int64_t{gridDim.x} * blockDim.x;
  const int64_t thread = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  constexpr float kRounding = kRimRounding * kRadiusSquared;
  unsigned long long hits = 0, fewest = 0, most = 0;
  for (int64_t i = samples.begin + thread; i < samples.end; i += stride) {
    const Words4 words = streamWords(seed, kStream, i / 2);
    const float past = i % 2 == 0 ? pastRim(words.x, words.y) : pastRim(words.z, words.w);
    hits += past < 0;
    fewest += past < -kRounding;
    most += past < kRounding;
  }
  atomicAdd(&totals[0], hits);
  atomicAdd(&totals[1], fewest);
  atomicAdd(&totals[2], most);
}

}  // namespace

HitCounts countHitsOnGpu(uint64_t seed, Range someSamples) {
  // Some tens of milliseconds on any card.
  const auto blocks = static_cast<unsigned>(gpu::device().sms) * 8;
  const int64_t perLaunch = int64_t{blocks} << 22;

  Array total(Role::Sum, 3 * sizeof(int64_t));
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
  const int64_t* counts = total.at<int64_t>(Place::Host);
  return {counts[0], counts[1], counts[2]};
}

}  // namespace ws::pi
