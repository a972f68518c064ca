// `tensor` as it runs on most cards, even where there is a faster instruction. tensor.cu explains
// the method, and tensor_mma.cuh has the work.
#include "tuned/matmul/tensor_mma.cuh"

namespace ws::matmul {
namespace {

template <class Output>
__global__ void __launch_bounds__(kTensor.block.x, 2)
    multiplyWithMma(Index2 firstBlock, Factors factors, Parts parts, Output c) {
  const BlockClock clock(c);
  const int part = firstBlock.y + blockIdx.y;
  const TensorTile tile(factors, parts, firstBlock.x + blockIdx.x, part);
  mma::multiplyTile(tile, parts.target(part, c));
}

const Registered kVariant = fixedKernel<Matmul>("mma", [](auto& on, Matmul& matmul) {
  auto c = productRows(on, matmul);
  const Parts parts = cutIntoParts(on, matmul, on.geometry().grid.y);
  on.share(mma::kSharedBytes);
  on.kernel(multiplyWithMma<decltype(c)>, splitInputs(on, matmul), parts, c);
  addParts(on, matmul, parts);
});

}  // namespace
}  // namespace ws::matmul
