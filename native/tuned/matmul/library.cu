// cuBLAS is column-major, and to it a row-major matrix looks transposed. Since Cᵀ = Bᵀ Aᵀ, passing
// B first gives our C without moving any data.
#include "gpu/cuda/cublas.h"
#include "gpu/cuda/gpu_run.h"
#include "tuned/matmul/matmul.h"

namespace ws::matmul {
namespace {

// A product too long for one launch is cut between bands of rows, which keeps cuBLAS's tiles whole.
constexpr int64_t kBandRows = 256;

int64_t countBands(const Matmul& matmul) { return ceilDiv(matmul.m, kBandRows); }

void multiplyBands(Matmul& matmul, Place place, Range bands) {
  const int64_t row = bands.begin * kBandRows;
  const int64_t rows = std::min(bands.end * kBandRows, matmul.m) - row;
  cublas::sgemm(matmul.n, rows, matmul.k, matmul.b.at<float>(place), matmul.n,
                matmul.a.at<float>(place) + row * matmul.k, matmul.k,
                matmul.output.at<float>(place) + row * matmul.n, matmul.n);
}

const Registered kVariant = libraryVariant<Matmul>("library", countBands, multiplyBands);

}  // namespace
}  // namespace ws::matmul
