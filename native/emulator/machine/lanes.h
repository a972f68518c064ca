// Sets of lanes as bits, and registers as arrays of lanes.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "emulator/instructions/operation.h"

namespace ws::emulator {

using Mask = uint32_t;
constexpr Mask kAllLanes = ~Mask{0};

constexpr Mask laneBit(int lane) { return Mask{1} << lane; }
constexpr bool hasLane(Mask mask, int lane) { return mask >> lane & 1; }
constexpr int firstLane(Mask mask) { return std::countr_zero(mask); }

template <class Visit>
void forLanes(Mask mask, Visit visit) {
  for (; mask != 0; mask &= mask - 1) visit(firstLane(mask));
}

// Loops over this table vectorise without a shift for each lane.
inline constexpr auto kLaneBits = [] {
  std::array<Mask, kLanes> bits{};
  for (int lane = 0; lane < kLanes; ++lane) bits[lane] = laneBit(lane);
  return bits;
}();

inline Mask lanesWhere(const uint32_t* predicate) {
  Mask mask = 0;
  for (int lane = 0; lane < kLanes; ++lane) mask |= (0 - predicate[lane]) & kLaneBits[lane];
  return mask;
}

// Room for a register of either width.
struct alignas(64) LaneValues {
  std::byte bytes[kLanes * sizeof(uint64_t)];
};

inline uint64_t laneOf(const void* lanes, bool isWide, int lane) {
  return isWide ? static_cast<const uint64_t*>(lanes)[lane]
                : static_cast<const uint32_t*>(lanes)[lane];
}

inline void setLane(void* lanes, bool isWide, int lane, uint64_t value) {
  if (isWide) {
    static_cast<uint64_t*>(lanes)[lane] = value;
  } else {
    static_cast<uint32_t*>(lanes)[lane] = static_cast<uint32_t>(value);
  }
}

inline void copyLanes(void* to, const void* from, bool isWide, Mask mask) {
  const auto blend = [mask]<class T>(T* __restrict target, const T* __restrict source) {
    for (int lane = 0; lane < kLanes; ++lane) {
      const T taken = T{0} - T{(mask & kLaneBits[lane]) != 0};
      target[lane] = (source[lane] & taken) | (target[lane] & ~taken);
    }
  };
  if (isWide) return blend(static_cast<uint64_t*>(to), static_cast<const uint64_t*>(from));
  blend(static_cast<uint32_t*>(to), static_cast<const uint32_t*>(from));
}

constexpr uint64_t lowBits(int bits) {
  return bits >= 64 ? ~uint64_t{0} : (uint64_t{1} << bits) - 1;
}

}  // namespace ws::emulator
