#pragma once

#include "checking/referenced_problem.h"
#include "core/params.h"
#include "tuned/scan/tiling.h"

namespace ws::scan {

// Running totals. They are unsigned in this folder, so that one which overflows wraps round.
class Scan : public ReferencedProblem {
 public:
  static constexpr const char* kName = "scan";

  Scan(const Params& params, const Layout& arraysAndArguments);

  const int64_t n;
  Array& in;
  Array& out;
  // What each tile of `tuned` tells the later ones.
  Array& notices;

 private:
  void computeReference() override;
};

}  // namespace ws::scan
