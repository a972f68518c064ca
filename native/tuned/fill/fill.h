#pragma once

#include "checking/matrix_problem.h"
#include "core/params.h"
#include "tuned/fill/tiling.h"

namespace ws::fill {

// Write one value to every cell of an int grid.
class Fill : public ExactProblem {
 public:
  static constexpr const char* kName = "fill";

  Fill(const Params& params, const Layout& arraysAndArguments);

  std::vector<double> rowTable(Place place, uint64_t outputAddress) override;

  const int32_t value;

 private:
  void expectedBits(Range someCells, uint32_t* bits) override;
};

}  // namespace ws::fill
