// The user's own cuBLAS, loaded at run time. Its matrices are column-major.
#pragma once

#include "core/gpu.h"

namespace ws::cublas {

gpu::LibraryFacts describe();

// C = A B for an m×k A and a k×n B, in plain FP32, queued on the run's stream.
void sgemm(int64_t m, int64_t n, int64_t k, const float* a, int64_t lda, const float* b,
           int64_t ldb, float* c, int64_t ldc);

// C = A + B for dense m×n matrices, queued on the run's stream.
void sgeam(int64_t m, int64_t n, const float* a, const float* b, float* c);

// C = Aᵀ for a dense n×m A, queued on the run's stream.
void sgeamTransposed(int64_t m, int64_t n, const float* a, float* c);

}  // namespace ws::cublas
