// Tensor cores are many times faster than the FP32 units, but take only narrow numbers. So each
// float is split into two FP16 halves, and a product becomes three:
//
//   a × b  =  low(a) × high(b)  +  high(a) × low(b)  +  high(a) × high(b)
//
// The fourth, low × low, is below a float's last bits. Tensor cores truncate as they add, and over
// a long sum that bias would grow. So they add only one step's products, the small ones first, and
// that sum joins the total in ordinary FP32.
//
// Cost: three times the arithmetic, and splitting the inputs, which is timed with the rest.
#include "tuned/matmul/tensor_mma.cuh"
#include "tuned/matmul/tensor_wgmma.cuh"

namespace ws::matmul {
namespace {

template <class Output>
__global__ void __launch_bounds__(kTensor.block.x, 1)
    multiplyHalves(Index2 firstBlock, Factors factors, Parts parts, Output c) {
  const BlockClock clock(c);
  const int part = firstBlock.y + blockIdx.y;
  const TensorTile tile(factors, parts, firstBlock.x + blockIdx.x, part);
  // nvcc defines this only with -gencode arch=compute_90a,code=sm_90a.
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
  wgmma::multiplyTile(tile, parts.target(part, c));
#else
  mma::multiplyTile(tile, parts.target(part, c));
#endif
}

const Registered kVariant = fixedKernel<Matmul>("tensor", [](auto& on, Matmul& matmul) {
  auto c = productRows(on, matmul);
  const Parts parts = cutIntoParts(on, matmul, on.geometry().grid.y);
  on.share(on.capability() == 90 ? wgmma::kSharedBytes : mma::kSharedBytes);
  on.kernel(multiplyHalves<decltype(c)>, splitInputs(on, matmul), parts, c);
  addParts(on, matmul, parts);
});

}  // namespace
}  // namespace ws::matmul
