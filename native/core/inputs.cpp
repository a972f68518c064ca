#include "core/inputs.h"

#include <type_traits>

#include "core/philox.h"
#include "core/random_cell.h"
#include "core/simd/dispatch.h"
#include "core/thread_pool.h"

namespace ws {

WS_SIMD_FUNCTION(void, drawIntegers, uint64_t seed, uint32_t stream, Range cells, int32_t* matrix)
WS_SIMD_FUNCTION(void, drawFloats, uint64_t seed, uint32_t stream, Range cells, float low,
                 float high, float* matrix)

namespace {

template <class Cell>
void draw(const RandomCells& random, Range cells, Cell* matrix) {
  // The two usual kinds have vector code, which gives the same bits.
  if constexpr (std::is_same_v<Cell, int32_t>) {
    if (random.skew == 1 && !random.range)
      return drawIntegers()(random.seed, random.stream, cells, matrix);
  } else if constexpr (std::is_same_v<Cell, float>) {
    const auto [low, high] = random.range.value();
    if (random.skew == 1) {
      return drawFloats()(random.seed, random.stream, cells, static_cast<float>(low),
                          static_cast<float>(high), matrix);
    }
  }
  for (int64_t first = cells.begin; first < cells.end; first += 4) {
    const Words4 group = streamWords(random.seed, random.stream, first / 4);
    const uint32_t words[] = {group.x, group.y, group.z, group.w};
    for (int64_t i = 0; i < 4 && first + i < cells.end; ++i)
      matrix[first + i] =
          randomCell<Cell>(words[i], random.range ? random.range->data() : nullptr, random.skew);
  }
}

}  // namespace

Array::Generator generatorOf(const ArrayLayout& array) {
  if (!array.random) return {};
  return [random = *array.random, type = array.type,
          cells = array.rows * array.cols](std::byte* host) {
    // A multiple of four, so that each chunk starts on a Philox counter.
    constexpr int64_t kGrain = int64_t{1} << 19;
    parallelChunks({0, cells}, kGrain, [&](Range chunk) {
      withCellType(
          type, [&](auto zero) { draw(random, chunk, reinterpret_cast<decltype(zero)*>(host)); });
    });
  };
}

}  // namespace ws
