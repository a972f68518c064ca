// The stand-in for an output pointer in a traced pass, and its plain twins for a timed pass.
#pragma once

#include "gpu/cuda/registers.cuh"
#include "runs/run.h"
#include "runs/writer_log.h"

namespace ws {

struct TraceLog {
  WriterLog writers;
  // One entry for each of the grid's first `timedBlocks` blocks.
  BlockTimes* times = nullptr;
  int64_t timedBlocks = 0;
  // This launch's place in the whole grid.
  Index2 first;
  int64_t gridWidth = 1;

  __device__ int64_t block() const {
    return (first.y + blockIdx.y) * gridWidth + first.x + blockIdx.x;
  }
  __device__ static unsigned thread() { return threadIdx.y * blockDim.x + threadIdx.x; }

  __device__ void wrote(int64_t cell) const {
    if (uint64_t* slot = writers.slot(cell)) *slot = packWriter(block(), thread(), smId());
  }
};

template <class T>
struct Traced {
  T* data;
  int64_t offset;
  TraceLog log;

  struct Cell {
    const Traced& output;
    int64_t index;

    WS_ANYWHERE void operator=(T value) const {
      output.data[index] = value;
#ifdef __CUDA_ARCH__
      output.log.wrote(index);
#endif
    }
  };

  WS_ANYWHERE Cell operator[](int64_t index) const { return {*this, offset + index}; }
};

// Moves either kind of output to another address.
template <class T>
WS_ANYWHERE T* movedTo(T* /*output*/, T* address) {
  return address;
}

template <class T>
WS_ANYWHERE Traced<T> movedTo(const Traced<T>& output, T* address) {
  return {output.data, address - output.data, output.log};
}

// Stores four cells as one 16-byte vector. `index` must be a multiple of four.
template <class T, class Vector>
__device__ __forceinline__ void store4(T* output, int64_t index, Vector cells) {
  *reinterpret_cast<Vector*>(output + index) = cells;
}

template <class T, class Vector>
__device__ __noinline__ void store4(const Traced<T>& output, int64_t index, Vector cells) {
  store4(output.data, output.offset + index, cells);
  for (int i = 0; i < 4; ++i) output.log.wrote(output.offset + index + i);
}

// Notes when and where its block ran, from its construction until the last warp leaves its scope.
// Made from a plain pointer, it compiles to nothing.
class BlockClock {
 public:
  __device__ explicit BlockClock(const void*) {}

  __device__ explicit BlockClock(const TraceLog& log) {
    if (log.block() >= log.timedBlocks) return;
    times_ = log.times + log.block();
    if (TraceLog::thread() != 0) return;
    times_->startNs = globalTimerNs();
    times_->startCycle = clock64();
    times_->sm = smId();
  }

  template <class T>
  __device__ explicit BlockClock(const Traced<T>& output) : BlockClock(output.log) {}

  __device__ ~BlockClock() {
    if (times_ && TraceLog::thread() % warpSize == 0) atomicMax(&times_->endNs, globalTimerNs());
  }

 private:
  BlockTimes* times_ = nullptr;
};

}  // namespace ws
