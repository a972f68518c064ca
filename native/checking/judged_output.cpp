#include "checking/judged_output.h"

#include <algorithm>

#include "core/thread_pool.h"

namespace ws {
namespace {

constexpr int64_t kTileRowsPerTask = 32;

std::vector<int64_t> lattice(int64_t first, int64_t step, Range points) {
  std::vector<int64_t> positions;
  for (int64_t i = points.begin; i < points.end; ++i) positions.push_back(first + i * step);
  return positions;
}

// The first wrong cell of a rectangle, else its first unwritten one, else its corner.
template <class Cell>
int64_t worstCell(const JudgedOutput& output, const Cell* cells, Range someRows, Range someCols) {
  const int64_t cols = output.shape.cols;
  const auto firstThat = [&](auto matches) -> std::optional<int64_t> {
    for (int64_t row = someRows.begin; row < someRows.end; ++row) {
      for (int64_t i = row * cols + someCols.begin; i < row * cols + someCols.end; ++i) {
        if (matches(i)) return i;
      }
    }
    return std::nullopt;
  };
  std::optional<int64_t> found;
  if (output.wrongCells) found = firstThat([&](int64_t i) { return output.wrongCells->has(i); });
  if (output.poison && !found)
    found = firstThat([&](int64_t i) { return isFullOf(cells[i], *output.poison); });
  return found.value_or(someRows.begin * cols + someCols.begin);
}

template <class Cell>
void fillBand(const JudgedOutput& output, const Cell* cells, const Window& window, Range band,
              Tile& tile) {
  const int64_t rows = output.shape.rows, cols = output.shape.cols;
  const std::vector<int64_t> someRows = lattice(window.row, window.rowStep, band);
  const std::vector<int64_t> someCols = lattice(window.col, window.colStep, {0, window.width});
  const std::vector<double> atCorners = output.expected(someRows, someCols);
  for (size_t i = 0; i < atCorners.size(); ++i) {
    const int64_t row = someRows[i / someCols.size()];
    const int64_t col = someCols[i % someCols.size()];
    const int64_t index = worstCell(output, cells, {row, std::min(row + window.rowStep, rows)},
                                    {col, std::min(col + window.colStep, cols)});
    const int64_t place[] = {index / cols, index % cols};
    const double right =
        index == row * cols + col ? atCorners[i] : output.expected({place, 1}, {place + 1, 1})[0];
    const auto value = static_cast<double>(cells[index]);
    const auto point = static_cast<size_t>(band.begin * window.width) + i;
    tile.values[point] = value;
    const bool isWrong = output.wrongCells && output.wrongCells->has(index);
    if (!isWrong && output.poison && isFullOf(cells[index], *output.poison) && value != right) {
      tile.state[point] = CellState::Unwritten;
      continue;
    }
    tile.state[point] = isWrong ? CellState::Wrong : CellState::Right;
    tile.error[point] = value == right ? 0 : static_cast<float>(value - right);
  }
}

}  // namespace

Tile JudgedOutput::tile(const Window& window) const {
  const bool inside = window.row + (window.height - 1) * window.rowStep < shape.rows &&
                      window.col + (window.width - 1) * window.colStep < shape.cols;
  if (!inside) throw Error(Fault::Internal, "The tile is not in the output");

  const auto points = static_cast<size_t>(window.height * window.width);
  Tile filled{shape.type, std::vector<double>(points), std::vector<float>(points),
              std::vector<CellState>(points)};
  parallelChunks({0, window.height}, kTileRowsPerTask, [&](Range band) {
    withCellType(shape.type, [&](auto zero) {
      fillBand(*this, reinterpret_cast<const decltype(zero)*>(cells), window, band, filled);
    });
  });
  return filled;
}

TileReader JudgedOutput::keep() const {
  const auto bytes = static_cast<size_t>(shape.bytes());
  const auto copy = std::make_shared<Allocation>(allocate(Place::Host, bytes));
  copyBytes(Place::Host, copy->get(), Place::Host, cells, bytes);
  JudgedOutput kept = *this;
  kept.cells = copy->get();
  return [kept, copy](const Window& window) { return kept.tile(window); };
}

}  // namespace ws
