// Each core adds a whole vector at a time: 16 cells with AVX-512, 8 with AVX2. A large result goes
// past the cache, which saves a quarter of the traffic: an ordinary store would read each line
// first.
#include "core/simd/write_cells.h"

namespace ws::add::WS_SIMD_LEVEL {
namespace {

namespace simd = ws::WS_SIMD_LEVEL;

template <class Cell>
void addChunk(const Cell* a, const Cell* b, Cell* c, Range cells, bool pastCache) {
  simd::writeCells(
      c, cells, pastCache, [=](int64_t i) { return a[i] + b[i]; },
      [=](int64_t i) { return simd::add(simd::load(a + i), simd::load(b + i)); });
}

}  // namespace

void addIntegers(const int32_t* a, const int32_t* b, int32_t* c, Range cells, bool pastCache) {
  addChunk(a, b, c, cells, pastCache);
}

void addFloats(const float* a, const float* b, float* c, Range cells, bool pastCache) {
  addChunk(a, b, c, cells, pastCache);
}

}  // namespace ws::add::WS_SIMD_LEVEL
