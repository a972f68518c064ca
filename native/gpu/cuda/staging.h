#pragma once

#include "core/gpu.h"
#include "gpu/cuda/check.h"

namespace ws::gpu {

// Below this, the driver's own staging is done before ours has got going.
constexpr int64_t kSmallestStaged = 256 << 10;

// Copies between pageable memory and the device, on stream(). Wait for that before using the copy.
void stagedCopy(std::byte* to, const std::byte* from, int64_t bytes, cudaMemcpyKind direction);

}  // namespace ws::gpu
