// The benchmark's yardstick for `cpu-tuned`: the OpenBLAS that WARPSCOPE_OPENBLAS names, or the
// system's.
#include <cstdlib>

#include "core/settings.h"
#include "core/shared_library.h"
#include "cpu/cpu_run.h"
#include "tuned/matmul/matmul.h"

namespace ws::matmul {
namespace {

constexpr int kRowMajor = 101;
constexpr int kNoTranspose = 111;
using Sgemm = void(int, int, int, int, int, int, float, const float*, int, const float*, int, float,
                   float*, int);

void multiply(Matmul& matmul, Range) {
  static Sgemm* const sgemm = [] {
    const char* named = std::getenv("WARPSCOPE_OPENBLAS");
    const SharedLibrary library({named ? named : "libopenblas.so.0"});
    library.require<void(int)>("openblas_set_num_threads")(settings().threads);
    return library.require<Sgemm>("cblas_sgemm");
  }();
  const auto m = static_cast<int>(matmul.m), n = static_cast<int>(matmul.n),
             k = static_cast<int>(matmul.k);
  sgemm(kRowMajor, kNoTranspose, kNoTranspose, m, n, k, 1, matmul.a.at<float>(Place::Host), k,
        matmul.b.at<float>(Place::Host), n, 0, matmul.output.at<float>(Place::Host), n);
}

const Registered kRow =
    registerExtraVariant("matmul", {.name = "openblas", .summary = "OpenBLAS", .sources = {}});
// It has threads of its own, and ours must stay asleep.
const Registered kVariant = implement<Matmul>("openblas", [](Matmul& matmul, const RunSpec&) {
  struct OwnThreads : CpuRun {
    using CpuRun::CpuRun;
    double sampleKernel(const Pace&) override { return work({0, 1}); }
  };
  return std::make_unique<OwnThreads>(matmul, 1, [&matmul](Range all) { multiply(matmul, all); });
});

}  // namespace
}  // namespace ws::matmul
