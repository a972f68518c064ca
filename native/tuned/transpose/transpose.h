#pragma once

#include "checking/referenced_problem.h"
#include "core/params.h"
#include "tuned/transpose/tiling.h"

namespace ws::transpose {

// `in` has rows × cols cells, and `out` has cols × rows.
class Transpose : public ReferencedProblem {
 public:
  static constexpr const char* kName = "transpose";

  Transpose(const Params& params, const Layout& arraysAndArguments);

  const int64_t rows;
  const int64_t cols;
  Array& in;
  Array& out;

 private:
  void computeReference() override;
};

}  // namespace ws::transpose
