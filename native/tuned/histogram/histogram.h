#pragma once

#include "checking/referenced_problem.h"
#include "core/params.h"
#include "tuned/histogram/tiling.h"

namespace ws::histogram {

// How often each value of a byte occurs.
class Histogram : public ReferencedProblem {
 public:
  static constexpr const char* kName = "histogram";

  Histogram(const Params& params, const Layout& arraysAndArguments);

  const int64_t n;
  Array& in;
  Array& bins;

 private:
  void computeReference() override;
};

}  // namespace ws::histogram
