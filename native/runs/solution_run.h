#pragma once

#include "runs/run.h"

namespace ws {

// A host function that solves a problem in a process of its own. The engine reads the arrays after
// begin(), hands them to that process, and writes back what it made of them.
class SolutionRun : public Run {
 public:
  explicit SolutionRun(Problem& problem) : problem_(problem) {}

  int64_t units() const override { return 0; }
  void begin() override { stageArrays(problem_, placement()); }
  double work(Range) override { return 0; }
  void collect() override {}

 private:
  Problem& problem_;
};

}  // namespace ws
