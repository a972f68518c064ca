#include "core/inputs.h"

#include "core/simd/dispatch.h"
#include "core/thread_pool.h"

namespace ws {

WS_SIMD_FUNCTION(void, drawIntegers, uint64_t seed, uint32_t stream, Range cells, int32_t* matrix)
WS_SIMD_FUNCTION(void, drawFloats, uint64_t seed, uint32_t stream, Range cells, float low,
                 float high, float* matrix)

Array::Generator randomCells(const Params& params, uint32_t stream, CellType type, int64_t cells) {
  const uint64_t seed = params.seed();
  const auto low = static_cast<float>(params.list("range").at(0));
  const auto high = static_cast<float>(params.list("range").at(1));
  return [=](std::byte* host) {
    // A multiple of four, so that each chunk starts on a Philox counter.
    constexpr int64_t kGrain = int64_t{1} << 19;
    parallelChunks({0, cells}, kGrain, [=](Range chunk) {
      if (type == CellType::Int32) {
        drawIntegers()(seed, stream, chunk, reinterpret_cast<int32_t*>(host));
      } else {
        drawFloats()(seed, stream, chunk, low, high, reinterpret_cast<float*>(host));
      }
    });
  };
}

}  // namespace ws
