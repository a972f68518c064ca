#pragma once

#include "core/range.h"

namespace ws::matmul {

// Every instruction set's register tile divides these.
constexpr int64_t kStripRows = 96;
constexpr int64_t kStripCols = 256;

// One step of `cpu-tuned`: a rows×depth block of A times a depth×cols block of B.
struct Step {
  // The blocks' top left corners, and the widths of the whole matrices.
  const float* a;
  const float* b;
  float* c;
  int64_t k, n;
  int64_t rows, cols, depth;
  // Whether C already holds the sum of earlier steps.
  bool accumulate;
  float* packedA;
  float* packedB;
};

}  // namespace ws::matmul
