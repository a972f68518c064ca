// cuBLAS adds float matrices with geam, C = αA + βB. It has no integers, so those go to CUB.
#include <cub/device/device_transform.cuh>
#include <cuda/std/functional>

#include "gpu/cuda/cublas.h"
#include "gpu/cuda/gpu_run.h"
#include "tuned/add/add.h"

namespace ws::add {
namespace {

void addRows(Add& add, Place place, Range rows) {
  const int64_t first = rows.begin * add.cols;
  if (add.type == CellType::Float32) {
    // To column-major cuBLAS these are the transposes, whose sum is the transposed sum.
    cublas::sgeam(add.cols, rows.size(), add.a.at<float>(place) + first,
                  add.b.at<float>(place) + first, add.output.at<float>(place) + first);
    return;
  }
  const auto inputs =
      cuda::std::make_tuple(add.a.at<int32_t>(place) + first, add.b.at<int32_t>(place) + first);
  WS_CUDA(cub::DeviceTransform::Transform(inputs, add.output.at<int32_t>(place) + first,
                                          rows.size() * add.cols, cuda::std::plus<int32_t>{},
                                          gpu::stream()));
}

const Registered kVariant = libraryVariant<Add>("library", &Add::rows, addRows);

}  // namespace
}  // namespace ws::add
