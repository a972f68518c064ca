#include "gpu/cuda/device.h"

#include "gpu/cuda/cublas.h"
#include "gpu/cuda/cupti.h"
#include "gpu/cuda/handles.h"
#include "gpu/cuda/nvml.h"

namespace ws::gpu {
namespace {

int selected = 0;

DeviceFacts factsOf(int index) {
  cudaDeviceProp properties{};
  WS_CUDA(cudaGetDeviceProperties(&properties, index));
  // CUDA 13 has the clock rates and the watchdog only as attributes.
  const auto attribute = [index](cudaDeviceAttr which) {
    int value = 0;
    WS_CUDA(cudaDeviceGetAttribute(&value, which, index));
    return value;
  };
  return {
      .name = properties.name,
      .major = properties.major,
      .minor = properties.minor,
      .sms = properties.multiProcessorCount,
      .memoryBytes = static_cast<int64_t>(properties.totalGlobalMem),
      .l2Bytes = properties.l2CacheSize,
      .clockKHz = attribute(cudaDevAttrClockRate),
      .memoryClockKHz = attribute(cudaDevAttrMemoryClockRate),
      .memoryBusBits = properties.memoryBusWidth,
      .maxThreadsPerBlock = properties.maxThreadsPerBlock,
      .maxThreadsPerSm = properties.maxThreadsPerMultiProcessor,
      .maxBlocksPerSm = properties.maxBlocksPerMultiProcessor,
      .registersPerSm = properties.regsPerMultiprocessor,
      .sharedBytesPerSm = static_cast<int>(properties.sharedMemPerMultiprocessor),
      .sharedBytesPerBlock = static_cast<int>(properties.sharedMemPerBlockOptin),
      .reservedSharedBytesPerBlock = static_cast<int>(properties.reservedSharedMemPerBlock),
      .maxGrid = {properties.maxGridSize[0], properties.maxGridSize[1]},
      .managedMemory = properties.managedMemory != 0,
      .concurrentManagedAccess = properties.concurrentManagedAccess != 0,
      .watchdog = attribute(cudaDevAttrKernelExecTimeout) != 0,
      .integrated = properties.integrated != 0,
  };
}

struct Context {
  DeviceFacts facts = factsOf(selected);
  Stream stream = makeStream();
};

}  // namespace

CudaFacts describe() {
  CudaFacts facts;
  facts.runtimeVersion = CUDART_VERSION;
  facts.architectures = WS_CUDA_ARCHITECTURES;
  // Without any driver the runtime also says "insufficient driver". This version is then 0.
  if (cudaDriverGetVersion(&facts.driverVersion) != cudaSuccess) facts.driverVersion = 0;
  if (facts.driverVersion != 0) facts.driverRelease = nvml::driverRelease();

  int count = 0;
  if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
    facts.error = cudaGetErrorName(status);
    return facts;
  }
  for (int index = 0; index < count; ++index) facts.devices.push_back(factsOf(index));
  facts.libraries = {cublas::describe(), cupti::describe()};
  return facts;
}

void select(int index) {
  WS_CUDA(cudaSetDevice(index));
  selected = index;
}

int ordinal() { return selected; }

const DeviceFacts& device() { return perDevice<Context>().facts; }

cudaStream_t stream() { return perDevice<Context>().stream.get(); }

void synchronize() { WS_CUDA(cudaStreamSynchronize(stream())); }

std::optional<uint64_t> throttleReasons() {
  char busId[32];
  WS_CUDA(cudaDeviceGetPCIBusId(busId, sizeof busId, selected));
  return nvml::throttleReasons(busId);
}

}  // namespace ws::gpu
