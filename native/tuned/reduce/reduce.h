#pragma once

#include "checking/referenced_problem.h"
#include "core/params.h"
#include "tuned/reduce/tiling.h"

namespace ws::reduce {

// The sum of a list. Sums are unsigned in this folder, so that one which overflows wraps round.
class Reduce : public ReferencedProblem {
 public:
  static constexpr const char* kName = "reduce";

  Reduce(const Params& params, const Layout& arraysAndArguments);

  const int64_t n;
  Array& in;
  Array& sum;

 private:
  void computeReference() override;
};

}  // namespace ws::reduce
