// cudaMemset repeats one byte, so it cannot write a 3 to every int. The driver API can:
// cuMemsetD32Async repeats a 32-bit word.
#include <cuda.h>

#include "core/shared_library.h"
#include "gpu/cuda/gpu_run.h"
#include "tuned/fill/fill.h"

namespace ws::fill {
namespace {

void memset32(Fill& fill, Place place, Range cells) {
  // Found at run time, so that the addon also loads where there is no driver.
  static const SharedLibrary driver({"libcuda.so.1", "nvcuda.dll"});
  static auto* const memsetD32 = driver.require<decltype(cuMemsetD32Async)>("cuMemsetD32Async");

  const auto start = reinterpret_cast<CUdeviceptr>(fill.output.at<int32_t>(place) + cells.begin);
  const auto word = static_cast<unsigned>(fill.value);
  // The driver and the runtime number their errors alike.
  WS_CUDA(static_cast<cudaError_t>(
      memsetD32(start, word, static_cast<size_t>(cells.size()), gpu::stream())));
}

const Registered kVariant = libraryVariant<Fill>("library", &Fill::cells, memset32);

}  // namespace
}  // namespace ws::fill
