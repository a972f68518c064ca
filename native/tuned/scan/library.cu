// CUB, which comes with the CUDA toolkit, has a scan in one pass that is tuned for each kind of
// GPU.
#include <cub/device/device_scan.cuh>

#include "gpu/cuda/cub_run.h"
#include "tuned/scan/scan.h"

namespace ws::scan {
namespace {

cudaError_t scanAll(Scan& scan, Place place, void* memory, size_t& bytes) {
  return cub::DeviceScan::InclusiveSum(memory, bytes, scan.in.at<const unsigned>(place),
                                       scan.out.at<unsigned>(place), static_cast<int>(scan.n),
                                       gpu::stream());
}

const Registered kVariant = cubVariant<Scan>("library", scanAll);

}  // namespace
}  // namespace ws::scan
