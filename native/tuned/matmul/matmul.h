#pragma once

#include "checking/matrix_problem.h"
#include "core/params.h"
#include "tuned/matmul/tiling.h"

namespace ws::matmul {

// C = A B, where A is m×k, B is k×n and C is m×n.
class Matmul : public MatrixProblem {
 public:
  static constexpr const char* kName = "matmul";

  Matmul(const Params& params, const Layout& arraysAndArguments);

  const int64_t m;
  const int64_t n;
  const int64_t k;
  // Whether the inputs can be negative, so that terms can cancel.
  const bool isSigned;
  Array& a;
  Array& b;
  // Working memory: `tensor`'s split inputs, and the sums over parts of k.
  Array& halves;
  Array& partials;

 private:
  std::vector<Probe> makeProbes() const override;
  MatrixCheck audit(WrongCells& wrongCells) override;
  std::vector<double> expected(std::span<const int64_t> someRows,
                               std::span<const int64_t> someCols) override;
};

}  // namespace ws::matmul
