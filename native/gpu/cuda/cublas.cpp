// The few declarations needed are spelt out here, so that a build needs no cuBLAS headers.
#include "gpu/cuda/cublas.h"

#include "core/shared_library.h"
#include "gpu/cuda/device.h"

namespace ws::cublas {
namespace {

constexpr int kNoTranspose = 0;
constexpr int kTranspose = 1;
// CUBLAS_DEFAULT_MATH, under which FP32 work is never rounded to TF32.
constexpr int kDefaultMath = 0;
constexpr float kOne = 1;
constexpr float kZero = 0;

const SharedLibrary& library() {
  static const SharedLibrary& instance = toolkitLibrary("cublas");
  return instance;
}

void check(const gpu::CallSite& site, int status) {
  if (status == 0) return;
  gpu::throwCallFailure(site, library().call<const char*>("cublasGetStatusName", status),
                        library().call<const char*>("cublasGetStatusString", status));
}

#define WS_CUBLAS(function, ...) \
  check({#function, __FILE__, __LINE__}, library().call(#function, __VA_ARGS__))

struct Context {
  void* handle = nullptr;

  Context() {
    WS_CUBLAS(cublasCreate_v2, &handle);
    WS_CUBLAS(cublasSetStream_v2, handle, gpu::stream());
    WS_CUBLAS(cublasSetMathMode, handle, kDefaultMath);
  }
};

}  // namespace

gpu::LibraryFacts describe() {
  auto* property = library().find<int(int, int*)>("cublasGetProperty");
  std::string version;
  for (int part = 0, value = 0; property && part < 3 && property(part, &value) == 0; ++part) {
    version.append(part == 0 ? "" : ".").append(std::to_string(value));
  }
  return {"cublas", library().loaded(), version};
}

void sgemm(int64_t m, int64_t n, int64_t k, const float* a, int64_t lda, const float* b,
           int64_t ldb, float* c, int64_t ldc) {
  WS_CUBLAS(cublasSgemm_v2_64, gpu::perDevice<Context>().handle, kNoTranspose, kNoTranspose, m, n,
            k, &kOne, a, lda, b, ldb, &kZero, c, ldc);
}

void sgeam(int64_t m, int64_t n, const float* a, const float* b, float* c) {
  WS_CUBLAS(cublasSgeam_64, gpu::perDevice<Context>().handle, kNoTranspose, kNoTranspose, m, n,
            &kOne, a, m, &kOne, b, m, c, m);
}

// With β = 0, B is never read. C stands in for it, which geam allows.
void sgeamTransposed(int64_t m, int64_t n, const float* a, float* c) {
  WS_CUBLAS(cublasSgeam_64, gpu::perDevice<Context>().handle, kTranspose, kNoTranspose, m, n, &kOne,
            a, n, &kZero, c, m, c, m);
}

}  // namespace ws::cublas
