#pragma once

#include "checking/matrix_problem.h"
#include "core/params.h"
#include "tuned/add/tiling.h"

namespace ws::add {

// C = A + B, cell by cell.
class Add : public ExactProblem {
 public:
  static constexpr const char* kName = "add";

  Add(const Params& params, const Layout& arraysAndArguments);

  // Calls `work` with a zero of the cells' C++ type.
  template <class Work>
  void withType(Work work) const {
    type == CellType::Int32 ? work(int32_t{}) : work(float{});
  }

  Array& a;
  Array& b;

 private:
  void expectedBits(Range someCells, uint32_t* bits) override;
};

}  // namespace ws::add
