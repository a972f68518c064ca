#include "checking/referenced_problem.h"

#include <algorithm>
#include <type_traits>

#include "core/thread_pool.h"

namespace ws {
namespace {

constexpr int64_t kCellsPerTask = int64_t{1} << 18;

bool isExact(const Layout& layout) {
  return layout.absoluteTolerance == 0 && layout.relativeTolerance == 0;
}

// Two 64-bit integers may differ where their doubles do not.
template <class Cell>
double distance(Cell a, Cell b) {
  if constexpr (std::is_floating_point_v<Cell>) {
    return std::abs(static_cast<double>(a) - static_cast<double>(b));
  } else {
    return static_cast<double>(static_cast<uint64_t>(std::max(a, b)) -
                               static_cast<uint64_t>(std::min(a, b)));
  }
}

template <class Cell>
CellAudit auditCells(const Cell* cells, const Cell* right, Range some, const Layout& layout,
                     std::optional<uint8_t> poison, WrongCells& wrongCells) {
  CellAudit audit;
  for (int64_t i = some.begin; i < some.end; ++i) {
    const BadCell cell{i, static_cast<double>(cells[i]), static_cast<double>(right[i])};
    if (cells[i] != right[i] && poison && isFullOf(cells[i], *poison)) {
      ++audit.unwritten;
      continue;
    }
    if (std::isfinite(cell.value)) audit.checksum += cell.value;
    if (const double error = cell.value - cell.expected; !isExact(layout) && std::isfinite(error)) {
      audit.errorSquares += error * error;
      audit.referenceSquares += cell.expected * cell.expected;
    }
    if (cells[i] == right[i] || (std::isnan(cell.value) && std::isnan(cell.expected))) continue;
    const double allowed =
        layout.absoluteTolerance + layout.relativeTolerance * std::abs(cell.expected);
    if (!std::isfinite(cell.expected) || !(distance(cells[i], right[i]) <= allowed))
      audit.reject(cell, wrongCells);
  }
  return audit;
}

template <class Cell>
bool hasUnwritten(const Cell* cells, const Cell* before, int64_t count, uint8_t poison) {
  for (int64_t i = 0; i < count; ++i) {
    if (isFullOf(cells[i], poison) && !isFullOf(before[i], poison)) return true;
  }
  return false;
}

}  // namespace

std::byte* ReferencedProblem::expectedAt(size_t index) {
  Allocation& memory = expected_[index];
  if (!memory) memory = allocate(Place::Host, array(index).bytes());
  return memory.get();
}

int64_t ReferencedProblem::referenceBytes() const {
  int64_t total = 0;
  for (const ArrayLayout& each : layout.arrays) {
    if (each.role != Role::Input) total += each.bytes();
  }
  return total;
}

std::optional<std::string> ReferencedProblem::adoptReference() {
  for (size_t index = 0; index < layout.arrays.size(); ++index) {
    const ArrayLayout& shape = layout.arrays[index];
    if (shape.role == Role::Input) continue;
    Array& result = array(index);
    const auto leavesGaps = [&](auto zero) {
      using Cell = decltype(zero);
      return hasUnwritten(result.at<Cell>(Place::Host), expected<Cell>(shape.name), shape.cells(),
                          result.poison());
    };
    if (hasReference_ && shape.role == Role::Output && withCellType(shape.type, leavesGaps))
      return shape.name;
    copyBytes(Place::Host, expectedAt(index), Place::Host, result.at(Place::Host), result.bytes());
  }
  hasReference_ = true;
  return std::nullopt;
}

std::vector<std::byte> ReferencedProblem::answer() {
  std::vector<std::byte> all;
  for (size_t index = 0; index < layout.arrays.size(); ++index) {
    if (layout.arrays[index].role == Role::Input) continue;
    all.insert(all.end(), expectedAt(index), expectedAt(index) + layout.arrays[index].bytes());
  }
  return all;
}

void ReferencedProblem::adoptAnswer(const std::vector<std::byte>& answer) {
  if (static_cast<int64_t>(answer.size()) != ReferencedProblem::referenceBytes())
    throw Error(Fault::Internal, "The stored answer does not have the size of the results");
  const std::byte* next = answer.data();
  for (size_t index = 0; index < layout.arrays.size(); ++index) {
    if (layout.arrays[index].role == Role::Input) continue;
    std::copy_n(next, layout.arrays[index].bytes(), expectedAt(index));
    next += layout.arrays[index].bytes();
  }
  hasReference_ = true;
}

CellAudit ReferencedProblem::audit(size_t index, WrongCells& wrongCells) {
  const ArrayLayout& shape = layout.arrays[index];
  const std::byte* cells = array(index).at(Place::Host);
  const std::byte* right = expectedAt(index);
  std::optional<uint8_t> blank;
  if (shape.role == Role::Output) blank = array(index).poison();

  std::vector<CellAudit> audits(static_cast<size_t>(ceilDiv(shape.cells(), kCellsPerTask)));
  parallelChunks({0, shape.cells()}, kCellsPerTask, [&](Range task) {
    audits[static_cast<size_t>(task.begin / kCellsPerTask)] =
        withCellType(shape.type, [&](auto zero) {
          using Cell = decltype(zero);
          return auditCells(reinterpret_cast<const Cell*>(cells),
                            reinterpret_cast<const Cell*>(right), task, layout, blank, wrongCells);
        });
  });
  return total(audits);
}

JudgedOutput::Expected ReferencedProblem::expectedValues(size_t index) {
  return [shape = layout.arrays[index], right = expectedAt(index)](auto someRows, auto someCols) {
    std::vector<double> values;
    withCellType(shape.type, [&](auto zero) {
      const auto* cells = reinterpret_cast<const decltype(zero)*>(right);
      for (const int64_t row : someRows) {
        for (const int64_t col : someCols)
          values.push_back(static_cast<double>(cells[row * shape.cols + col]));
      }
    });
    return values;
  };
}

Check ReferencedProblem::verify(bool) {
  if (!hasReference_) {
    // A cancel may have ended an earlier try halfway.
    expected_.clear();
    computeReference();
    hasReference_ = true;
  }
  CellAudit sum;
  // A wrong cell is more worth a picture than an unwritten one, and that more than a right one.
  int worst = -1;
  std::optional<BadCell> firstWrong;
  for (size_t index = 0; index < layout.arrays.size(); ++index) {
    const ArrayLayout& shape = layout.arrays[index];
    if (shape.role == Role::Input) continue;
    const auto wrongCells = std::make_shared<WrongCells>(shape.cells());
    const CellAudit found = audit(index, *wrongCells);
    sum.merge(found);
    const int badness = found.wrong > 0 ? 2 : found.unwritten > 0;
    if (badness <= worst) continue;
    worst = badness;
    pictured_ = index;
    firstWrong = found.firstWrong;
    judged_ = {shape, array(index).at(Place::Host), found.wrong > 0 ? wrongCells : nullptr,
               found.unwritten > 0 ? std::optional(array(index).poison()) : std::nullopt,
               expectedValues(index)};
  }
  MatrixCheck check = report(isExact(layout) ? "exact" : "within-tolerance", sum);
  check.firstWrong = firstWrong;
  // The squares of a float64 can overflow.
  const double error =
      sum.referenceSquares > 0 ? std::sqrt(sum.errorSquares / sum.referenceSquares) : 0;
  if (!isExact(layout) && std::isfinite(error)) check.relativeError = error;
  if (results().size() > 1) check.array = layout.arrays[pictured_].name;
  return check;
}

const JudgedOutput& ReferencedProblem::judged() const {
  if (!judged_) throw Error(Fault::Internal, "No output has been verified");
  return *judged_;
}

}  // namespace ws
