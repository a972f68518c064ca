#pragma once

#include <map>
#include <span>

#include "checking/judged_output.h"
#include "checking/problem.h"

namespace ws {

// A problem whose output is one matrix of ints or floats, and that can tell any cell's right value
// without storing them all.
class MatrixProblem : public Problem {
 public:
  explicit MatrixProblem(const Layout& arraysAndArguments);

  int64_t cells() const { return rows * cols; }
  Check verify(bool ownStream) override;
  ProbeCheck checkProbe(size_t probe) override;
  void markProbeMisses(size_t probe) override;
  Tile tile(const Window& window) override { return judged().tile(window); }
  TileReader keepOutput() override { return judged().keep(); }

  const int64_t rows;
  const int64_t cols;
  const CellType type;
  Array& output;

 protected:
  // Judges every cell, and says by which method.
  virtual MatrixCheck audit(WrongCells& wrongCells) = 0;
  // The right values where some rows cross some columns, row by row. Called from many threads.
  virtual std::vector<double> expected(std::span<const int64_t> someRows,
                                       std::span<const int64_t> someCols) = 0;

  uint32_t poisonBits() const { return output.poison() * 0x01010101u; }
  double valueOf(uint32_t bits) const {
    if (type == CellType::Float32) return std::bit_cast<float>(bits);
    return std::bit_cast<int32_t>(bits);
  }

 private:
  JudgedOutput& judged();

  std::optional<JudgedOutput> judged_;
  std::map<size_t, std::shared_ptr<WrongCells>> probeMisses_;
};

// A problem in which every cell has exactly one right bit pattern.
class ExactProblem : public MatrixProblem {
 public:
  using MatrixProblem::MatrixProblem;

 protected:
  // Writes the right bits of a range of cells. Called from many threads.
  virtual void expectedBits(Range someCells, uint32_t* bits) = 0;

 private:
  MatrixCheck audit(WrongCells& wrongCells) override;
  std::vector<double> expected(std::span<const int64_t> someRows,
                               std::span<const int64_t> someCols) override;
  void auditPiece(Range piece, CellAudit& audit, WrongCells& wrongCells);
};

}  // namespace ws
