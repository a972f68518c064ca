// Launches a user's own kernel with the block and grid of the run.
#pragma once

#include "gpu/standalone/launcher.cuh"

namespace ws {

template <class Kernel, class... Args>
void launchOwn(Kernel kernel, int sharedBytes, Args... args) {
  CHECK(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, sharedBytes));
  kernel<<<dim3(run::gridX, run::gridY), dim3(run::blockX, run::blockY), sharedBytes>>>(args...);
  CHECK(cudaGetLastError());
}

}  // namespace ws
