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

  std::vector<double> rowTable(const std::string& variant, Place place) override;

  const int32_t value;
  // The textbook kernel's table: one pointer to each row.
  Array& rowPointers;

 private:
  void expectedBits(Range someCells, uint32_t* bits) override;
};

}  // namespace ws::fill
