#pragma once

#include <cmath>
#include <cstdint>
#include <type_traits>

namespace ws {

// An input's cell, from its word of a stream. Without a range, it is the word's top bits. `skew` is
// the power to which the word, as a fraction of 1, is raised first.
template <class Cell>
Cell randomCell(uint32_t uniform, const double* range, int skew) {
  uint64_t word = uniform;
  for (int power = 1; power < skew; ++power) word = word * uniform >> 32;
  if (!range) return static_cast<Cell>(word >> (sizeof(Cell) == 1 ? 24 : 8));

  const auto low = static_cast<Cell>(range[0]);
  if constexpr (std::is_floating_point_v<Cell>) {
    return std::fma(static_cast<Cell>(word >> 8) * 0x1p-24f, static_cast<Cell>(range[1]) - low,
                    low);
  } else {
    const auto values = static_cast<uint64_t>(range[1] - range[0]) + 1;
    return static_cast<Cell>(static_cast<uint64_t>(low) + (word * values >> 32));
  }
}

}  // namespace ws
