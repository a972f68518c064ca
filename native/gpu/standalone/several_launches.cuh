// The run's grid is more than one launch allows. So it runs in pieces, and the kernel is given a
// blockIdx and a gridDim that count across all of them.
#pragma once

#include <algorithm>

#include "gpu/standalone/support.cuh"

namespace ws {

// blockIdx.x has 31 bits, so a longer row of blocks becomes several.
constexpr int64_t kBlocks = run::gridX * run::gridY;
constexpr int64_t kWidth = std::min<int64_t>(run::gridX, 2147483647);
constexpr int64_t kHeight = ceilDiv(kBlocks, kWidth);

__constant__ unsigned firstRow;
__device__ inline dim3 blockInWholeGrid() { return dim3(blockIdx.x, firstRow + blockIdx.y, 0); }

template <class Kernel, class... Args>
void launchGrid(Kernel kernel, int sharedBytes, Args... args) {
  for (int64_t done = 0; done < kBlocks;) {
    const auto row = static_cast<unsigned>(done / kWidth);
    const int64_t width = std::min(kWidth, kBlocks - done);
    const int64_t height = std::min<int64_t>((kBlocks - done) / width, 65535);
    CHECK(cudaMemcpyToSymbol(firstRow, &row, sizeof row));
    kernel<<<dim3(width, height), dim3(run::blockX, run::blockY), sharedBytes>>>(args...);
    CHECK(cudaGetLastError());
    done += width * height;
  }
}

}  // namespace ws

#define blockIdx ws::blockInWholeGrid()
#define gridDim dim3(ws::kWidth, ws::kHeight)
