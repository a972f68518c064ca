#pragma once

#include <map>
#include <span>

#include "checking/judged_output.h"
#include "checking/problem.h"

namespace ws {

enum class CellType { Int32, Float32 };
constexpr int64_t kCellBytes = 4;

// A problem whose output is a row-major matrix of 4-byte cells.
class MatrixProblem : public Problem {
 public:
  // `extraCells` follow the matrix in the same buffer. They are verified, but never drawn.
  MatrixProblem(int64_t rowCount, int64_t colCount, CellType cellType, int64_t extraCells = 0)
      : rows(rowCount),
        cols(colCount),
        type(cellType),
        output(Role::Output, (rows * cols + extraCells) * kCellBytes) {}

  int64_t cells() const { return rows * cols; }
  int64_t outputCols() const override { return cols; }
  Check verify(bool ownStream) override;
  ProbeCheck checkProbe(size_t probe) override;
  void markProbeMisses(size_t probe) override;
  Tile tile(const Window& window) override { return tileOf(judged(), window); }
  TileReader keepOutput() override;

  const int64_t rows;
  const int64_t cols;
  const CellType type;
  Array output;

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
  static CellAudit total(const std::vector<CellAudit>& audits);
  static MatrixCheck report(const std::string& method, const CellAudit& audit);

 private:
  JudgedOutput& judged();
  Tile tileOf(const JudgedOutput& judgedOutput, const Window& window);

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
