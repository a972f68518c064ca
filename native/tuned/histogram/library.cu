// CUB, which comes with the CUDA toolkit, counts into bins of even width. 256 of them, from 0 to
// 256, have 257 borders.
#include <cub/device/device_histogram.cuh>

#include "gpu/cuda/cub_run.h"
#include "tuned/histogram/histogram.h"

namespace ws::histogram {
namespace {

// CUB counts its place in an int if the rows would fit one, and then steps past the end of a row
// that nearly fills it. So our one row is said to have room to spare.
constexpr int64_t kSpareBytes = 1 << 28;

cudaError_t countBytes(Histogram& histogram, Place place, void* memory, size_t& bytes) {
  const auto rowBytes = static_cast<size_t>(ceilDiv(histogram.n, 16) * 16 + kSpareBytes);
  return cub::DeviceHistogram::HistogramEven(
      memory, bytes, histogram.in.at<const unsigned char>(place),
      histogram.bins.at<unsigned>(place), kBins + 1, 0, kBins, histogram.n, int64_t{1}, rowBytes,
      gpu::stream());
}

const Registered kVariant = cubVariant<Histogram>("library", countBytes);

}  // namespace
}  // namespace ws::histogram
