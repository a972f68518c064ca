// nvcc links this into a program that runs for real. It has CUPTI record each kernel, and writes a
// line for each to the file that WARPSCOPE_KERNEL_TIMES names. common/programs/kernel-times.ts
// reads them.
#include <cuda_runtime.h>
#include <cupti.h>
#include <cxxabi.h>

#include <cstdio>
#include <cstdlib>

namespace {

constexpr size_t kBufferBytes = size_t{4} << 20;
constexpr CUpti_ActivityKind kKind = CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL;

std::FILE* times = nullptr;

// Later versions of this record only add fields at its end.
void note(const CUpti_ActivityKernel4& kernel) {
  const char* symbol = kernel.name ? kernel.name : "";
  const bool isMangled = symbol[0] == '_' && symbol[1] == 'Z';
  char* name = isMangled ? abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr) : nullptr;
  std::fprintf(times, "%u %llu %d %d %d %d %d %d %d %s\n", kernel.correlationId,
               static_cast<unsigned long long>(kernel.end - kernel.start), kernel.gridX,
               kernel.gridY, kernel.gridZ, kernel.blockX, kernel.blockY, kernel.blockZ,
               kernel.dynamicSharedMemory, name ? name : symbol);
  std::free(name);
}

void CUPTIAPI lendBuffer(uint8_t** buffer, size_t* bytes, size_t* mostRecords) {
  *buffer = static_cast<uint8_t*>(std::malloc(kBufferBytes));
  *bytes = *buffer ? kBufferBytes : 0;
  *mostRecords = 0;
}

void CUPTIAPI readBuffer(CUcontext, uint32_t, uint8_t* buffer, size_t, size_t validBytes) {
  CUpti_Activity* record = nullptr;
  while (cuptiActivityGetNextRecord(buffer, validBytes, &record) == CUPTI_SUCCESS) {
    if (record->kind == kKind) note(*reinterpret_cast<CUpti_ActivityKernel4*>(record));
  }
  std::fflush(times);
  std::free(buffer);
}

void flush() { cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED); }

__attribute__((constructor)) void start() {
  const char* file = std::getenv("WARPSCOPE_KERNEL_TIMES");
  times = file ? std::fopen(file, "w") : nullptr;
  if (!times || cuptiActivityRegisterCallbacks(lendBuffer, readBuffer) != CUPTI_SUCCESS) return;
  if (cuptiActivityEnable(kKind) != CUPTI_SUCCESS) return;
  // Handlers run last to first, so CUDA must have set up its own before ours is.
  int devices = 0;
  cudaGetDeviceCount(&devices);
  std::atexit(flush);
}

}  // namespace
