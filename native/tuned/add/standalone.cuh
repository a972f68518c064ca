// The data of a matrix add.
#pragma once

#include "gpu/standalone/matrix.cuh"
#include "tuned/add/tiling.h"

namespace ws::add {

struct Add {
  using Cell = std::conditional_t<run::type == "int32", int32_t, float>;
  static constexpr bool kManaged = run::memory == "managed" || run::memory == "prefetched";

  int64_t rows = run::rows, cols = run::cols;
  Buffer a{cells() * 4, 0, kManaged}, b{cells() * 4, 0, kManaged};
  Buffer output{cells() * 4, kPoison, kManaged};

  Add() {
    const double* range = std::is_integral_v<Cell> ? nullptr : run::range;
    a.upload(randomCells<Cell>(run::seed, 1, cells(), range));
    b.upload(randomCells<Cell>(run::seed, 2, cells(), range));
  }

  template <class Work>
  void withType(Work work) const {
    work(Cell{});
  }
  int64_t cells() const { return rows * cols; }
  void print() const { printMatrix(output.download<Cell>()); }
};

}  // namespace ws::add
