// CUB, which comes with the CUDA toolkit, has a sum that is tuned for each kind of GPU.
#include <cub/device/device_reduce.cuh>

#include "gpu/cuda/cub_run.h"
#include "tuned/reduce/reduce.h"

namespace ws::reduce {
namespace {

cudaError_t addUp(Reduce& reduce, Place place, void* memory, size_t& bytes) {
  return cub::DeviceReduce::Sum(memory, bytes, reduce.in.at<const unsigned>(place),
                                reduce.sum.at<unsigned>(place), static_cast<int>(reduce.n),
                                gpu::stream());
}

const Registered kVariant = cubVariant<Reduce>("library", addUp);

}  // namespace
}  // namespace ws::reduce
