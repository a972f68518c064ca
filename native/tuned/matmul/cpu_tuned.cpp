// The method of BLAS libraries (Goto and van de Geijn, 2008). The product goes in steps. Each step
// first packs a block of A and of B into the very order in which they will be read, and then the
// cores share out strips of C, whose pieces of A and B fit in a core's own cache.
//
// Cost: packing moves each number once a step; the arithmetic then uses it thousands of times.
#include "core/simd/dispatch.h"
#include "core/thread_pool.h"
#include "cpu/cpu_run.h"
#include "tuned/matmul/cpu_step.h"
#include "tuned/matmul/matmul.h"

namespace ws::matmul {

WS_SIMD_FUNCTION(void, packA, const Step& step, Range rows)
WS_SIMD_FUNCTION(void, packB, const Step& step, Range cols)
WS_SIMD_FUNCTION(void, multiplyStrip, const Step& step, Range rows, Range cols)

namespace {

constexpr int64_t kStepRows = 44 * kStripRows;
constexpr int64_t kStepCols = 16 * kStripCols;
constexpr int64_t kStepDepth = 384;

int64_t countSteps(const Matmul& matmul) {
  return ceilDiv(matmul.m, kStepRows) * ceilDiv(matmul.n, kStepCols) *
         ceilDiv(matmul.k, kStepDepth);
}

Step stepNumber(Matmul& matmul, int64_t number) {
  static Array packedA(Role::Scratch, (kStepRows + kStripRows) * kStepDepth * kCellBytes);
  static Array packedB(Role::Scratch, kStepDepth * kStepCols * kCellBytes);

  const int64_t deep = ceilDiv(matmul.k, kStepDepth);
  const int64_t across = ceilDiv(matmul.n, kStepCols);
  const int64_t p = number % deep * kStepDepth;
  const int64_t col = number / deep % across * kStepCols;
  const int64_t row = number / deep / across * kStepRows;
  return {.a = matmul.a.at<float>(Place::Host) + row * matmul.k + p,
          .b = matmul.b.at<float>(Place::Host) + p * matmul.n + col,
          .c = matmul.output.at<float>(Place::Host) + row * matmul.n + col,
          .k = matmul.k,
          .n = matmul.n,
          .rows = std::min(kStepRows, matmul.m - row),
          .cols = std::min(kStepCols, matmul.n - col),
          .depth = std::min(kStepDepth, matmul.k - p),
          .accumulate = p > 0,
          .packedA = packedA.at<float>(Place::Host),
          .packedB = packedB.at<float>(Place::Host)};
}

void runStep(const Step& step) {
  const int64_t down = ceilDiv(step.rows, kStripRows);
  const int64_t across = ceilDiv(step.cols, kStripCols);
  const auto rowsOf = [&](int64_t i) {
    return Range{i * kStripRows, std::min((i + 1) * kStripRows, step.rows)};
  };
  const auto colsOf = [&](int64_t j) {
    return Range{j * kStripCols, std::min((j + 1) * kStripCols, step.cols)};
  };

  // A single strip is not worth waking other threads for.
  parallelChunks({0, across + down}, down * across == 1 ? 2 : 1, [&](Range strips) {
    for (int64_t i = strips.begin; i < strips.end; ++i) {
      i < across ? packB()(step, colsOf(i)) : packA()(step, rowsOf(i - across));
    }
  });
  // Neighbouring tasks share their strip of B, so a core usually finds it still in its cache.
  parallelStretches(down * across, [&](int64_t strip) {
    multiplyStrip()(step, rowsOf(strip % down), colsOf(strip / down));
  });
}

void runSteps(Matmul& matmul, Range steps) {
  for (int64_t number = steps.begin; number < steps.end; ++number)
    runStep(stepNumber(matmul, number));
}

const Registered kVariant = cpuVariant<Matmul>("cpu-tuned", countSteps, runSteps);

}  // namespace
}  // namespace ws::matmul
