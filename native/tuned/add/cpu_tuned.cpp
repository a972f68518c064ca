// One core cannot keep the memory bus busy, so every core takes chunks of the matrix.
#include "core/simd/dispatch.h"
#include "core/thread_pool.h"
#include "cpu/cpu_run.h"
#include "tuned/add/add.h"

namespace ws::add {

WS_SIMD_FUNCTION(void, addIntegers, const int32_t* a, const int32_t* b, int32_t* c, Range cells,
                 bool pastCache)
WS_SIMD_FUNCTION(void, addFloats, const float* a, const float* b, float* c, Range cells,
                 bool pastCache)

namespace {

constexpr int64_t kCellsPerChunk = int64_t{1} << 16;

template <class Cell, class AddChunk>
void addInChunks(Add& add, Range cells, AddChunk addChunk) {
  const Cell* a = add.a.at<Cell>(Place::Host);
  const Cell* b = add.b.at<Cell>(Place::Host);
  Cell* c = add.output.at<Cell>(Place::Host);
  const bool pastCache = 3 * add.output.bytes() > kCacheBytes;
  parallelChunks(cells, kCellsPerChunk, [&](Range chunk) { addChunk(a, b, c, chunk, pastCache); });
}

void addCells(Add& add, Range cells) {
  if (add.type == CellType::Int32) return addInChunks<int32_t>(add, cells, addIntegers());
  addInChunks<float>(add, cells, addFloats());
}

const Registered kVariant = cpuVariant<Add>("cpu-tuned", &Add::cells, addCells);

}  // namespace
}  // namespace ws::add
