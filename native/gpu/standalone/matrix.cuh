// Random inputs, and the summary of an output.
#pragma once

#include "core/philox.h"
#include "gpu/standalone/support.cuh"

namespace ws {

// An output starts with every byte set to this, so that a cell which nobody wrote stands out.
constexpr int kPoison = 0xFF;

// Cell j is the top 24 bits of word j of the stream: as it is, or scaled into the range.
template <class Cell>
std::vector<Cell> randomCells(uint64_t seed, uint32_t stream, int64_t count, const double* range) {
  const auto low = static_cast<float>(range[0]);
  const auto high = static_cast<float>(range[1]);
  std::vector<Cell> cells(count);
  for (int64_t j = 0; j < count; ++j) {
    const Words4 four = streamWords(seed, stream, j / 4);
    const uint32_t words[] = {four.x, four.y, four.z, four.w};
    const uint32_t top = words[j % 4] >> 8;
    cells[j] =
        std::is_integral_v<Cell> ? Cell(top) : Cell(std::fma(top * 0x1p-24f, high - low, low));
  }
  return cells;
}

template <class Cell>
void printMatrix(const std::vector<Cell>& cells, int poison = kPoison) {
  Cell untouched;
  std::memset(&untouched, poison, sizeof untouched);
  long long unwritten = 0;
  double checksum = 0;
  for (const Cell cell : cells) {
    if (std::memcmp(&cell, &untouched, sizeof cell) == 0) {
      ++unwritten;
    } else {
      checksum += cell;
    }
  }
  std::printf("unwritten %lld\nchecksum %.17g\n", unwritten, checksum);
}

}  // namespace ws
