#pragma once

#include <deque>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/error.h"
#include "core/layout.h"

namespace ws {

struct BadCell {
  int64_t index;
  double value;
  double expected;
};

struct MatrixCheck {
  // "exact", "every-cell" or "screened": see docs/measuring.md.
  std::string method;
  int64_t unwritten = 0;
  int64_t wrong = 0;
  double checksum = 0;
  std::optional<BadCell> firstWrong;
  std::optional<double> relativeError;
  // The array that the heatmap shows and that `firstWrong` is in, if there are several results.
  std::optional<std::string> array = {};
};

struct Tally {
  int64_t hits = 0;
  int64_t drawn = 0;
};

struct TallyCheck {
  // "exact", "gpu-reference" or "statistical".
  std::string method;
  Tally tally;
  std::optional<int64_t> expectedHits;
  // The counts that another way of rounding could give.
  std::optional<int64_t> fewestHits;
  std::optional<int64_t> mostHits;
};

using Check = std::variant<MatrixCheck, TallyCheck>;

// Other inputs of the same shapes, which are made to bring out one kind of mistake.
struct Probe {
  std::vector<Array::Substitute> inputs;
  Array::Substitute output;
  // How far off a cell may be.
  double tolerance;
  // If so, its cells lie in [1, 2) and use all of a float's bits.
  bool testsPrecision;
};

struct ProbeCheck {
  bool testsPrecision = false;
  int64_t wrong = 0;
  std::optional<BadCell> firstWrong;
  // Infinite if a cell is no number.
  double worstError = 0;
};

enum class CellState : uint8_t { Right, Unwritten, Wrong };

// One entry for each point of a Window. Where a point's cells include a bad one, the entry
// describes that cell, so that a single fault stays visible at any zoom.
struct Tile {
  CellType type;
  std::vector<double> values;
  std::vector<float> error;
  std::vector<CellState> state;
};

using TileReader = std::function<Tile(const Window&)>;

// The data of one problem at one size and seed. Every variant runs on the same Problem, so the
// inputs are generated once. Constructing one allocates nothing.
class Problem {
 public:
  explicit Problem(const Layout& arraysAndArguments);
  Problem(const Problem&) = delete;
  virtual ~Problem() = default;

  // Those of the layout, in its order, and then the variants' working memory.
  std::vector<Array*> arrays();
  Array& array(size_t index) { return arrays_.at(index); }
  Array& array(const std::string& name) { return array(indexOf(name)); }
  // Only if the layout has scratch cells.
  Array& kernelScratch() { return array(layout.arrays.size()); }
  std::vector<Array*> arraysOf(Role role) {
    std::vector<Array*> found = arrays();
    std::erase_if(found, [role](const Array* each) { return each->role() != role; });
    return found;
  }

  // The arrays that hold the answer.
  std::vector<Array*> results();

  // The index of the result that heatmaps show: the first, unless verify() found another at fault.
  size_t pictured() const { return pictured_; }
  // Its width, for telling a cell's row and column from its index.
  int64_t outputCols() const { return layout.arrays[pictured_].cols; }

  // What verify() needs of the host's memory, beyond the arrays.
  virtual int64_t referenceBytes() const { return 0; }
  // Judges the host copy of the output. `ownStream`: the variant draws other random numbers.
  virtual Check verify(bool ownStream) = 0;

  const std::vector<Probe>& probes() {
    if (!probes_) probes_ = makeProbes();
    return *probes_;
  }
  // Judges the host copy of the output as the answer to a probe.
  virtual ProbeCheck checkProbe(size_t) { throw noMatrix(); }
  // Shows the cells that last failed a probe as the wrong ones of the output that was last judged.
  virtual void markProbeMisses(size_t) { throw noMatrix(); }

  // Reads the output that verify() last judged.
  virtual Tile tile(const Window&) { throw noMatrix(); }
  // The same from a copy, which lasts as long as the problem and its inputs on the host do.
  virtual TileReader keepOutput() { throw noMatrix(); }
  virtual Tally tally() { throw Error(Fault::Internal, "The output is no tally"); }

  // Where the first rows start, in bytes from the output, if the scratch is a table of them.
  virtual std::vector<double> rowTable(Place, uint64_t /*outputAddress*/) { return {}; }

  const Layout layout;
  // Whether references may use the GPU.
  bool hasGpu = false;
  // What the next checked pass starts from.
  Poison poison = Poison::Impossible;

 protected:
  size_t indexOf(const std::string& name) const;
  Array& addScratch(int64_t bytes) { return arrays_.emplace_back(Role::Scratch, bytes); }

  size_t pictured_ = 0;

 private:
  virtual std::vector<Probe> makeProbes() const { return {}; }
  static Error noMatrix() { return {Fault::Internal, "The output is no matrix"}; }

  std::deque<Array> arrays_;
  std::optional<std::vector<Probe>> probes_;
};

}  // namespace ws
