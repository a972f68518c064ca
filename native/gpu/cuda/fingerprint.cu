#include "core/fingerprint.h"
#include "gpu/cuda/device.h"

namespace ws::gpu {
namespace {

constexpr int kThreads = 256;
constexpr int kBlocksPerSm = 8;

__global__ void sumTerms(const uint32_t* words, int64_t count, unsigned long long* total) {
  const int64_t stride = int64_t{gridDim.x} * kThreads;
  unsigned long long sum = 0;
  for (int64_t i = int64_t{blockIdx.x} * kThreads + threadIdx.x; i < count; i += stride)
    sum += fingerprintTerm(words[i], static_cast<uint32_t>(i));
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
  if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}

struct Total {
  Allocation memory = ws::allocate(Place::Device, sizeof(uint64_t));
};

}  // namespace

uint64_t fingerprint(const uint32_t* words, int64_t count) {
  std::byte* total = perDevice<Total>().memory.get();
  WS_CUDA(cudaMemsetAsync(total, 0, sizeof(uint64_t), stream()));
  const int64_t blocks = std::min<int64_t>(ceilDiv(count, kThreads), device().sms * kBlocksPerSm);
  sumTerms<<<static_cast<unsigned>(blocks), kThreads, 0, stream()>>>(
      words, count, reinterpret_cast<unsigned long long*>(total));
  WS_CUDA(cudaGetLastError());
  uint64_t sum = 0;
  gpu::copy(reinterpret_cast<std::byte*>(&sum), total, sizeof sum);
  return sum;
}

}  // namespace ws::gpu
