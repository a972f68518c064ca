// `tensor` as it runs on most cards, even where there is a faster instruction. tensor.cu explains
// the method, and tensor_mma.cuh has the work.
#include "experiments/matmul/tensor_mma.cuh"

namespace ws::matmul {
namespace {

template <class Output>
__global__ void __launch_bounds__(kTensor.block.x, 2)
    multiplyWithMma(Index2 firstBlock, Factors factors, Output c) {
  const BlockClock clock(c);
  mma::multiplyTile(factors, TensorTile(factors, firstBlock.x + blockIdx.x), c);
}

const Registered kVariant = fixedKernel<Matmul>("mma", [](auto& on, Matmul& matmul) {
  auto c = output<float>(on, matmul.output);
  on.share(mma::kSharedBytes);
  on.kernel(multiplyWithMma<decltype(c)>, splitInputs(on, matmul), c);
});

}  // namespace
}  // namespace ws::matmul
