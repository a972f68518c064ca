// Stands in for add.h in an exported program.
#pragma once

#include "generated/data.cuh"
#include "tuned/add/tiling.h"

namespace ws::add {

struct Add : Data {
  Buffer& output = c;

  template <class Work>
  void withType(Work work) const {
    work(std::conditional_t<run::type == "int32", int32_t, float>{});
  }

  int64_t cells() const { return rows * cols; }
};

}  // namespace ws::add
