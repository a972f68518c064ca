// The one device that a checked program finds. Its limits are those of compute capability 8.0, and
// common/programs/device.ts holds launches to them. Its clocks and bus are round numbers, given
// only so that nothing divides by zero.
#pragma once

#include "errors.h"

enum cudaComputeMode {
  cudaComputeModeDefault,
  cudaComputeModeExclusive,
  cudaComputeModeProhibited,
  cudaComputeModeExclusiveProcess,
};

struct cudaDeviceProp {
  char name[256] = "Warpscope emulator";
  int major = 8, minor = 0;
  int multiProcessorCount = 8, warpSize = 32;
  size_t totalGlobalMem = size_t{16} << 30, totalConstMem = 64 << 10;
  size_t sharedMemPerBlock = 48 << 10, sharedMemPerBlockOptin = 163 << 10;
  size_t sharedMemPerMultiprocessor = 164 << 10, reservedSharedMemPerBlock = 1 << 10;
  size_t memPitch = 2147483647, textureAlignment = 512, texturePitchAlignment = 32;
  int regsPerBlock = 65536, regsPerMultiprocessor = 65536;
  int maxThreadsPerBlock = 1024, maxThreadsPerMultiProcessor = 2048,
      maxBlocksPerMultiProcessor = 32;
  int maxThreadsDim[3] = {1024, 1024, 64}, maxGridSize[3] = {2147483647, 65535, 65535};
  int clockRate = 1000000, memoryClockRate = 1000000, memoryBusWidth = 256, l2CacheSize = 4 << 20;
  int deviceOverlap = 1, asyncEngineCount = 2, concurrentKernels = 1, streamPrioritiesSupported = 1;
  int canMapHostMemory = 1, unifiedAddressing = 1, managedMemory = 1, concurrentManagedAccess = 1;
  int cooperativeLaunch = 1, memoryPoolsSupported = 1;
  int globalL1CacheSupported = 1, localL1CacheSupported = 1, computePreemptionSupported = 1;
  int computeMode = cudaComputeModeDefault, kernelExecTimeoutEnabled = 0, pageableMemoryAccess = 0;
  int integrated = 0, isMultiGpuBoard = 0, ECCEnabled = 0, tccDriver = 0;
  int pciBusID = 0, pciDeviceID = 0, pciDomainID = 0;
  int maxTexture1D = 0, maxTexture2D[2] = {}, maxTexture3D[3] = {};
};

// clang-format off
#define WARPSCOPE_ATTRIBUTES(each) \
  each(MaxThreadsPerBlock, 1, maxThreadsPerBlock) \
  each(MaxBlockDimX, 2, maxThreadsDim[0]) \
  each(MaxBlockDimY, 3, maxThreadsDim[1]) \
  each(MaxBlockDimZ, 4, maxThreadsDim[2]) \
  each(MaxGridDimX, 5, maxGridSize[0]) \
  each(MaxGridDimY, 6, maxGridSize[1]) \
  each(MaxGridDimZ, 7, maxGridSize[2]) \
  each(MaxSharedMemoryPerBlock, 8, sharedMemPerBlock) \
  each(TotalConstantMemory, 9, totalConstMem) \
  each(WarpSize, 10, warpSize) \
  each(MaxPitch, 11, memPitch) \
  each(MaxRegistersPerBlock, 12, regsPerBlock) \
  each(ClockRate, 13, clockRate) \
  each(TextureAlignment, 14, textureAlignment) \
  each(GpuOverlap, 15, deviceOverlap) \
  each(MultiProcessorCount, 16, multiProcessorCount) \
  each(KernelExecTimeout, 17, kernelExecTimeoutEnabled) \
  each(Integrated, 18, integrated) \
  each(CanMapHostMemory, 19, canMapHostMemory) \
  each(ComputeMode, 20, computeMode) \
  each(ConcurrentKernels, 31, concurrentKernels) \
  each(EccEnabled, 32, ECCEnabled) \
  each(PciBusId, 33, pciBusID) \
  each(PciDeviceId, 34, pciDeviceID) \
  each(TccDriver, 35, \
       tccDriver) \
  each(MemoryClockRate, 36, memoryClockRate) \
  each(GlobalMemoryBusWidth, 37, memoryBusWidth) \
  each(L2CacheSize, 38, l2CacheSize) \
  each(MaxThreadsPerMultiProcessor, 39, maxThreadsPerMultiProcessor) \
  each(AsyncEngineCount, 40, asyncEngineCount) \
  each(UnifiedAddressing, 41, unifiedAddressing) \
  each(PciDomainId, 50, pciDomainID) \
  each(ComputeCapabilityMajor, 75, major) \
  each(ComputeCapabilityMinor, 76, minor) \
  each(StreamPrioritiesSupported, 78, streamPrioritiesSupported) \
  each(MaxSharedMemoryPerMultiprocessor, 81, sharedMemPerMultiprocessor) \
  each(MaxRegistersPerMultiprocessor, 82, regsPerMultiprocessor) \
  each(ManagedMemory, 83, managedMemory) \
  each(IsMultiGpuBoard, 84, isMultiGpuBoard) \
  each(PageableMemoryAccess, 88, pageableMemoryAccess) \
  each(ConcurrentManagedAccess, 89, concurrentManagedAccess) \
  each(CooperativeLaunch, 95, cooperativeLaunch) \
  each(MaxSharedMemoryPerBlockOptin, 97, sharedMemPerBlockOptin) \
  each(MaxBlocksPerMultiprocessor, 106, maxBlocksPerMultiProcessor) \
  each(MemoryPoolsSupported, 115, memoryPoolsSupported)
// clang-format on

#define WARPSCOPE_ATTRIBUTE_CODE(name, code, field) cudaDevAttr##name = code,
#define WARPSCOPE_ATTRIBUTE_VALUE(name, code, field) \
  if (attribute == code) return *value = cudaDeviceProp().field, cudaSuccess;

enum cudaDeviceAttr { WARPSCOPE_ATTRIBUTES(WARPSCOPE_ATTRIBUTE_CODE) };

enum cudaLimit { cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize };

#define cudaCpuDeviceId (-1)
#define cudaInvalidDeviceId (-2)
#define cudaDeviceScheduleAuto 0
#define cudaDeviceScheduleSpin 1
#define cudaDeviceScheduleYield 2
#define cudaDeviceScheduleBlockingSync 4
#define cudaDeviceMapHost 8

inline cudaError_t cudaSetDevice(int device) { WARPSCOPE_FORWARD(device); }
inline cudaError_t cudaDeviceSynchronize() { WARPSCOPE_FORWARD(); }
inline cudaError_t cudaDeviceReset() { WARPSCOPE_FORWARD(); }
inline cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
inline cudaError_t cudaThreadExit() { return cudaDeviceReset(); }

inline cudaError_t cudaGetDeviceCount(int* count) { return *count = 1, cudaSuccess; }
inline cudaError_t cudaGetDevice(int* device) { return *device = 0, cudaSuccess; }
inline cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp*) {
  return cudaGetDevice(device);
}
inline cudaError_t cudaDriverGetVersion(int* version) {
  return *version = CUDART_VERSION, cudaSuccess;
}
inline cudaError_t cudaRuntimeGetVersion(int* version) { return cudaDriverGetVersion(version); }
inline cudaError_t cudaDeviceCanAccessPeer(int* can, int, int) { return *can = 0, cudaSuccess; }

inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  if (device == 0) return *properties = {}, cudaSuccess;
  WARPSCOPE_FORWARD(device);
}

inline cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  if (device == 0) {
    WARPSCOPE_ATTRIBUTES(WARPSCOPE_ATTRIBUTE_VALUE)
  }
  WARPSCOPE_FORWARD(device);
}

namespace warpscope {
// As they start. They are kept, and limit nothing.
inline size_t limits[] = {1 << 10, 1 << 20, 8 << 20};
}  // namespace warpscope

inline cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return warpscope::limits[limit] = value, cudaSuccess;
}
inline cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return *value = warpscope::limits[limit], cudaSuccess;
}

// These change only how fast a GPU is, or what its profiler sees.
inline cudaError_t cudaSetDeviceFlags(unsigned) { return cudaSuccess; }
inline cudaError_t cudaProfilerStart() { return cudaSuccess; }
inline cudaError_t cudaProfilerStop() { return cudaSuccess; }
