#pragma once

#include "checking/referenced_problem.h"
#include "core/params.h"
#include "tuned/stencil/tiling.h"

namespace ws::stencil {

// A 2D convolution, in which cells outside the matrix count as 0.
class Stencil : public ReferencedProblem {
 public:
  static constexpr const char* kName = "stencil";

  Stencil(const Params& params, const Layout& arraysAndArguments);

  const int64_t rows;
  const int64_t cols;
  const int radius;
  Array& in;
  Array& weights;
  Array& out;

 private:
  void computeReference() override;
};

}  // namespace ws::stencil
