// CUB, which comes with the CUDA toolkit, counts into bins of even width. 256 of them, from 0 to
// 256, have 257 borders.
#include <cub/device/device_histogram.cuh>

#include "gpu/cuda/cub_run.h"
#include "tuned/histogram/histogram.h"

namespace ws::histogram {
namespace {

cudaError_t countBytes(Histogram& histogram, Place place, void* memory, size_t& bytes) {
  return cub::DeviceHistogram::HistogramEven(memory, bytes,
                                             histogram.in.at<const unsigned char>(place),
                                             histogram.bins.at<unsigned>(place), kBins + 1, 0,
                                             kBins, static_cast<int>(histogram.n), gpu::stream());
}

const Registered kVariant = cubVariant<Histogram>("library", countBytes);

}  // namespace
}  // namespace ws::histogram
