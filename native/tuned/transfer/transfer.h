#pragma once

#include "checking/matrix_problem.h"
#include "core/params.h"

namespace ws::transfer {

// Copy a random float matrix, and a zeroed vector with one float for each row. The vector lies
// straight after the matrix, in the source and in the output.
class Transfer : public ExactProblem {
 public:
  static constexpr const char* kName = "transfer";

  Transfer(const Params& params, const Layout& arraysAndArguments);

  int64_t floats() const { return cells() + rows; }

  Array& source;

 private:
  void expectedBits(Range someCells, uint32_t* bits) override;
};

inline bool towardsDevice(const Params& params) { return params.text("direction") == "to-device"; }

}  // namespace ws::transfer
