#include "gpu/cuda/device.h"
#include "gpu/cuda/shared_memory.h"

namespace ws::gpu {
namespace {

// Each block takes all the shared memory that it may, so these spread over all SMs.
constexpr unsigned kBlocksPerSm = 4;
constexpr unsigned kThreads = 256;

__global__ void leaveInShared(uint32_t word, int count) {
  extern __shared__ uint32_t words[];
  volatile uint32_t* kept = words;
  for (int i = threadIdx.x; i < count; i += kThreads) kept[i] = word;
}

struct LargestBlock {
  int sharedBytes = 0;

  LargestBlock() {
    WS_CUDA(
        cudaDeviceGetAttribute(&sharedBytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, ordinal()));
    WS_CUDA(cudaFuncSetAttribute(leaveInShared, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                 sharedBytes));
  }
};

}  // namespace

void fillSharedMemory(uint8_t byte) {
  const int bytes = perDevice<LargestBlock>().sharedBytes;
  leaveInShared<<<device().sms * kBlocksPerSm, kThreads, bytes, stream()>>>(byte * 0x01010101u,
                                                                            bytes / 4);
  WS_CUDA(cudaGetLastError());
  synchronize();
}

}  // namespace ws::gpu
