// Launching, and what can be asked about a kernel. `Kernel` is its type, or const void.
#pragma once

#include "devices.h"
#include "streams.h"

extern "C" {
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t sharedBytes = 0,
                                     cudaStream_t stream = 0);
cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t sharedBytes = 0, cudaStream_t stream = 0);
cudaError_t warpscopeLaunch(const void* kernel, dim3 grid, dim3 block, void** arguments,
                            size_t sharedBytes, cudaStream_t stream, bool isCooperative);
}

template <class Kernel>
cudaError_t cudaLaunchKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t sharedBytes = 0, cudaStream_t stream = 0) {
  return cudaLaunchKernel((const void*)kernel, grid, block, arguments, sharedBytes, stream);
}

template <class Kernel>
cudaError_t cudaLaunchCooperativeKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments,
                                        size_t sharedBytes = 0, cudaStream_t stream = 0) {
  return warpscopeLaunch((const void*)kernel, grid, block, arguments, sharedBytes, stream, true);
}

// clang-format off
enum cudaFuncAttribute {
  cudaFuncAttributeMaxDynamicSharedMemorySize = 8, cudaFuncAttributePreferredSharedMemoryCarveout,
};
enum cudaFuncCache {
  cudaFuncCachePreferNone, cudaFuncCachePreferShared, cudaFuncCachePreferL1, cudaFuncCachePreferEqual,
};
enum cudaSharedMemConfig {
  cudaSharedMemBankSizeDefault, cudaSharedMemBankSizeFourByte, cudaSharedMemBankSizeEightByte,
};
// clang-format on

// Only NVIDIA's assembler knows a kernel's registers. Here they never limit anything.
struct cudaFuncAttributes {
  size_t sharedSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, maxDynamicSharedSizeBytes;
  size_t constSizeBytes = 0;
  int numRegs = 32, ptxVersion = 80, binaryVersion = 80;
};

template <class Kernel>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, Kernel* kernel) {
  *attributes = {};
  WARPSCOPE_FORWARD(attributes, kernel);
}
template <class Kernel>
cudaError_t cudaFuncSetAttribute(Kernel* kernel, cudaFuncAttribute attribute, int value) {
  WARPSCOPE_FORWARD(kernel, attribute, value);
}
template <class Kernel>
cudaError_t cudaFuncSetCacheConfig(Kernel*, cudaFuncCache) {
  return cudaSuccess;
}
inline cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache) { return cudaSuccess; }
inline cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig) { return cudaSuccess; }

template <class Kernel>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Kernel* kernel, int threads,
                                                          size_t sharedBytes) {
  WARPSCOPE_FORWARD(blocks, kernel, threads, sharedBytes);
}
template <class Kernel>
cudaError_t cudaOccupancyMaxPotentialBlockSize(int* fewestBlocks, int* threads, Kernel* kernel,
                                               size_t sharedBytes = 0, int mostThreads = 0) {
  WARPSCOPE_FORWARD(fewestBlocks, threads, kernel, sharedBytes, mostThreads);
}
