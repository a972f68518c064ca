#pragma once

#include <cstdint>

namespace ws {

enum class CellType { Int32, Uint32, Uint8, Int64, Uint64, Float32, Float64 };

// Of an int or a float.
constexpr int64_t kCellBytes = 4;

// Calls `work` with a zero of the type.
template <class Work>
auto withCellType(CellType type, Work work) {
  switch (type) {
    case CellType::Int32:
      return work(int32_t{});
    case CellType::Uint32:
      return work(uint32_t{});
    case CellType::Uint8:
      return work(uint8_t{});
    case CellType::Int64:
      return work(int64_t{});
    case CellType::Uint64:
      return work(uint64_t{});
    case CellType::Float32:
      return work(float{});
    default:
      return work(double{});
  }
}

inline int64_t bytesOf(CellType type) {
  return withCellType(type, [](auto zero) { return int64_t{sizeof zero}; });
}

}  // namespace ws
