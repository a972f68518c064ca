// Cell j of a random matrix is the top 24 bits of word j of its stream.
#include <cmath>

#include "core/philox.h"

namespace ws::WS_SIMD_LEVEL {
namespace {

// `cells` must start at a multiple of four.
template <class Cell, class Convert>
void draw(uint64_t seed, uint32_t stream, Range cells, Cell* matrix, Convert convert) {
  const int64_t wholeGroups = cells.end / 4;
  for (int64_t group = cells.begin / 4; group < wholeGroups; ++group) {
    const Words4 words = streamWords(seed, stream, group);
    matrix[4 * group] = convert(words.x);
    matrix[4 * group + 1] = convert(words.y);
    matrix[4 * group + 2] = convert(words.z);
    matrix[4 * group + 3] = convert(words.w);
  }
  const Words4 last = streamWords(seed, stream, wholeGroups);
  const uint32_t words[] = {last.x, last.y, last.z};
  for (int64_t i = 0; i < cells.end % 4; ++i) matrix[4 * wholeGroups + i] = convert(words[i]);
}

int32_t topBits(uint32_t word) { return static_cast<int32_t>(word >> 8); }

}  // namespace

void drawIntegers(uint64_t seed, uint32_t stream, Range cells, int32_t* matrix) {
  draw(seed, stream, cells, matrix, [](uint32_t word) { return topBits(word); });
}

void drawFloats(uint64_t seed, uint32_t stream, Range cells, float low, float high, float* matrix) {
  draw(seed, stream, cells, matrix, [=](uint32_t word) {
    return std::fma(static_cast<float>(topBits(word)) * 0x1p-24f, high - low, low);
  });
}

}  // namespace ws::WS_SIMD_LEVEL
