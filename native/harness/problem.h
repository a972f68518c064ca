#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "harness/array.h"
#include "harness/error.h"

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
};

using Check = std::variant<MatrixCheck, TallyCheck>;

enum class CellState : uint8_t { Right, Unwritten, Wrong };

// One entry for each point of a Window. Where a point's cells include a bad one, the entry
// describes that cell, so that a single fault stays visible at any zoom.
struct Tile {
  bool isFloat = false;
  std::vector<uint32_t> bits;
  std::vector<float> error;
  std::vector<CellState> state;
};

// The data of one experiment at one size and seed. Every variant runs on the same Problem, so the
// inputs are generated once. Constructing one allocates nothing.
class Problem {
 public:
  virtual ~Problem() = default;

  virtual std::vector<Array*> arrays() = 0;
  std::vector<Array*> arraysOf(Role role) {
    std::vector<Array*> found = arrays();
    std::erase_if(found, [role](const Array* array) { return array->role() != role; });
    return found;
  }

  // The width of the output, for telling a cell's row and column from its index.
  virtual int64_t outputCols() const { return 1; }

  // Judges the host copy of the output. `ownStream`: the variant draws other random numbers.
  virtual Check verify(bool ownStream) = 0;

  // Reads the output that verify() last judged.
  virtual Tile tile(const Window&) { throw Error(Fault::Internal, "The output is no matrix"); }
  virtual Tally tally() { throw Error(Fault::Internal, "The output is no tally"); }

  // Where the first rows start, in bytes from the output, if `variant` keeps a table of them.
  virtual std::vector<double> rowTable(const std::string& /*variant*/, Place) { return {}; }

  // Whether references may use the GPU.
  bool hasGpu = false;
};

}  // namespace ws
