#pragma once

#include <map>

#include "checking/judged_output.h"
#include "checking/problem.h"

namespace ws {

// A problem whose results are compared, cell by cell, with a stored right answer. That comes from
// a run of its reference.cu, unless a subclass has a quicker way.
class ReferencedProblem : public Problem {
 public:
  using Problem::Problem;

  // Takes the host copies of the results for the right answer. After a second call, for a pass
  // under the other poison, it answers with the name of an output that has unwritten cells.
  std::optional<std::string> adoptReference();

  // The right answer as bytes: every result, end to end. Adopting one replaces a run of
  // reference.cu.
  std::vector<std::byte> answer();
  void adoptAnswer(const std::vector<std::byte>& answer);

  int64_t referenceBytes() const override;
  Check verify(bool ownStream) override;
  Tile tile(const Window& window) override { return judged().tile(window); }
  TileReader keepOutput() override { return judged().keep(); }

 protected:
  // Fills in expected() for every result, from the host copies of the inputs.
  virtual void computeReference() { throw Error(Fault::Internal, "No reference has been run"); }

  // It starts zeroed.
  template <class Cell>
  Cell* expected(const std::string& result) {
    return reinterpret_cast<Cell*>(expectedAt(indexOf(result)));
  }

 private:
  std::byte* expectedAt(size_t index);
  CellAudit audit(size_t index, WrongCells& wrongCells);
  JudgedOutput::Expected expectedValues(size_t index);
  const JudgedOutput& judged() const;

  std::map<size_t, Allocation> expected_;
  bool hasReference_ = false;
  std::optional<JudgedOutput> judged_;
};

}  // namespace ws
