// Random inputs, and the summary of an output.
#pragma once

#include "core/philox.h"
#include "core/random_cell.h"
#include "gpu/standalone/support.cuh"

namespace ws {

// An output starts with every byte set to this, so that a cell which nobody wrote stands out.
constexpr int kPoison = 0xFF;

// Cell j comes from word j of the stream.
template <class Cell>
std::vector<Cell> randomCells(uint64_t seed, uint32_t stream, int64_t count, const double* range,
                              int skew = 1) {
  std::vector<Cell> cells(count);
  for (int64_t j = 0; j < count; ++j) {
    const Words4 four = streamWords(seed, stream, j / 4);
    const uint32_t words[] = {four.x, four.y, four.z, four.w};
    cells[j] = randomCell<Cell>(words[j % 4], range, skew);
  }
  return cells;
}

template <class Cell>
bool isPoison(Cell cell, int poison) {
  Cell untouched;
  std::memset(&untouched, poison, sizeof untouched);
  return std::memcmp(&cell, &untouched, sizeof cell) == 0;
}

template <class Cell>
void printMatrix(const std::vector<Cell>& cells, int poison = kPoison) {
  long long unwritten = 0;
  double checksum = 0;
  for (const Cell cell : cells) {
    if (isPoison(cell, poison)) {
      ++unwritten;
    } else {
      checksum += cell;
    }
  }
  std::printf("unwritten %lld\nchecksum %.17g\n", unwritten, checksum);
}

}  // namespace ws
