// The selected device.
#pragma once

#include <map>

#include "core/gpu.h"
#include "gpu/cuda/check.h"

namespace ws::gpu {

int ordinal();
const DeviceFacts& device();
// All of a run's work goes on this stream.
cudaStream_t stream();
void synchronize();

// The selected device's own T, made on first use. It is never destroyed: by the time static
// destructors run, the CUDA runtime may be gone.
template <class T>
T& perDevice() {
  static auto* instances = new std::map<int, T>;
  return (*instances)[ordinal()];
}

// Starts moving managed memory to Place::Device or Place::Host.
void prefetch(const std::byte* data, size_t bytes, Place to);

}  // namespace ws::gpu
