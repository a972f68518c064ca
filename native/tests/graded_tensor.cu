// The tensor-core variants on rows and columns of widely different magnitude. Each row of A and
// column of B is scaled by its own power of two, and C is scaled back. Neither rounds anything, so
// the real verifier can judge every cell.
#include "gpu/cuda/check.h"
#include "gpu/cuda/device.h"
#include "gpu/cuda/gpu_run.h"
#include "tuned/matmul/matmul.h"

namespace ws::matmul {
namespace {

// From -50 to 50, and far apart for neighbours.
__device__ int powerOf(int64_t line) { return static_cast<int>(line * 37 % 101) - 50; }

__global__ void scaleCells(float* cells, int64_t count, int64_t cols, int byRow, int byCol) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) cells[i] = ldexpf(cells[i], byRow * powerOf(i / cols) + byCol * powerOf(i % cols));
}

void scale(Array& matrix, int64_t cols, int byRow, int byCol) {
  const auto count = static_cast<int64_t>(matrix.bytes()) / kCellBytes;
  scaleCells<<<static_cast<unsigned>(ceilDiv(count, 256)), 256, 0, gpu::stream()>>>(
      matrix.at<float>(Place::Device), count, cols, byRow, byCol);
  WS_CUDA(cudaGetLastError());
}

Registered graded(const std::string& variant) {
  const std::string name = "test-graded-" + variant;
  registerExtraVariant("matmul",
                       {.name = name, .kind = Kind::Calls, .summary = "Graded", .sources = {}});
  return implement<Matmul>(name, [=](Matmul& matmul, RunSpec spec) {
    spec.variant = variant;
    spec.geometry = variantOf(spec).geometry(spec.params, gpu::device().sms);
    const std::shared_ptr<Run> inner = (*findCode("matmul", variant))(matmul, spec);
    return std::make_unique<CallsRun>(matmul, spec, 1, [inner, &matmul](Range) {
      scale(matmul.a, matmul.k, 1, 0);
      scale(matmul.b, matmul.n, 0, 1);
      inner->work({0, inner->units()});
      scale(matmul.a, matmul.k, -1, 0);
      scale(matmul.b, matmul.n, 0, -1);
      scale(matmul.output, matmul.n, -1, -1);
    });
  });
}

const Registered kTensor = graded("tensor");
const Registered kMma = graded("mma");

}  // namespace
}  // namespace ws::matmul
