#include <algorithm>

#include "core/job.h"
#include "gpu/cuda/device.h"

namespace ws::gpu {
namespace {

// A long copy goes in pieces, so that it can be cancelled between them.
constexpr size_t kCopyBytes = size_t{256} << 20;

// Managed memory takes room on the card only once it is touched, so the driver's figure for free
// memory may not count it yet.
size_t managedBytes = 0;

void* allocateManaged(size_t bytes) {
  // Oversubscribing a card with managed memory can hang it.
  if (managedBytes + bytes > static_cast<size_t>(freeBytes())) {
    throw Error(Fault::Memory, "The managed buffers would not fit in the GPU's free memory");
  }
  void* data = nullptr;
  WS_CUDA(cudaMallocManaged(&data, bytes));
  managedBytes += bytes;
  return data;
}

}  // namespace

int64_t freeBytes() {
  size_t available = 0;
  size_t total = 0;
  WS_CUDA(cudaMemGetInfo(&available, &total));
  return static_cast<int64_t>(available);
}

std::byte* allocate(Place place, size_t bytes) {
  void* data = nullptr;
  if (place == Place::Pinned) WS_CUDA(cudaMallocHost(&data, bytes));
  if (place == Place::Device) WS_CUDA(cudaMalloc(&data, bytes));
  if (place == Place::Managed) data = allocateManaged(bytes);
  return static_cast<std::byte*>(data);
}

void release(Place place, std::byte* data, size_t bytes) noexcept {
  // This fails only after a sticky error, which has been reported, and which ends the process.
  place == Place::Pinned ? cudaFreeHost(data) : cudaFree(data);
  if (place == Place::Managed) managedBytes -= bytes;
}

void fill(std::byte* data, uint8_t value, size_t bytes) {
  WS_CUDA(cudaMemsetAsync(data, value, bytes, stream()));
  synchronize();
}

void copy(std::byte* target, const std::byte* source, size_t bytes) {
  for (size_t done = 0; done < bytes; done += kCopyBytes) {
    job::throwIfCancelled();
    job::setProgress(static_cast<double>(done) / static_cast<double>(bytes));
    const size_t piece = std::min(kCopyBytes, bytes - done);
    WS_CUDA(cudaMemcpyAsync(target + done, source + done, piece, cudaMemcpyDefault, stream()));
    synchronize();
  }
}

void prefetch(const std::byte* data, size_t bytes, Place to) {
#if CUDART_VERSION >= 13000
  cudaMemLocation location{};
  location.type = to == Place::Device ? cudaMemLocationTypeDevice : cudaMemLocationTypeHost;
  location.id = to == Place::Device ? ordinal() : 0;
  WS_CUDA(cudaMemPrefetchAsync(data, bytes, location, 0, stream()));
#else
  const int location = to == Place::Device ? ordinal() : cudaCpuDeviceId;
  WS_CUDA(cudaMemPrefetchAsync(data, bytes, location, stream()));
#endif
}

}  // namespace ws::gpu
