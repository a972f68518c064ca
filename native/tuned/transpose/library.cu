// cuBLAS has no call of its own for it, but geam, C = αAᵀ + βB, is a transpose when β is 0.
#include "gpu/cuda/cublas.h"
#include "gpu/cuda/gpu_run.h"
#include "tuned/transpose/transpose.h"

namespace ws::transpose {
namespace {

// To column-major cuBLAS, `in` has cols × rows cells and `out` has rows × cols.
void turnAll(Transpose& transpose, Place place, Range) {
  cublas::sgeamTransposed(transpose.rows, transpose.cols, transpose.in.at<float>(place),
                          transpose.out.at<float>(place));
}

const Registered kVariant = libraryVariant<Transpose>(
    "library", [](Transpose&) { return int64_t{1}; }, turnAll);

}  // namespace
}  // namespace ws::transpose
