// Copies between memory and lanes. The analysis of unwritten bits makes the same ones on its masks.
#pragma once

#include <algorithm>
#include <cstring>

#include "emulator/machine/observer.h"

namespace ws::emulator {

// Lane i's bytes are at data + i × laneBytes + offsets[i].
struct LaneMemory {
  std::byte* data;
  int64_t laneBytes;
  const int64_t* offsets;

  std::byte* of(int lane) const { return data + lane * laneBytes + offsets[lane]; }
};

inline uint64_t readBits(const std::byte* at, int bytes, bool isSigned = false) {
  const auto as = [&]<class T>(T value) {
    std::memcpy(&value, at, sizeof value);
    return isSigned ? static_cast<uint64_t>(static_cast<std::make_signed_t<T>>(value))
                    : uint64_t{value};
  };
  if (bytes == 4) return as(uint32_t{});
  return bytes == 8 ? as(uint64_t{}) : bytes == 2 ? as(uint16_t{}) : as(uint8_t{});
}

inline void writeBits(std::byte* at, int bytes, uint64_t bits) {
  const auto as = [&](auto value) { std::memcpy(at, &value, sizeof value); };
  if (bytes == 4) return as(static_cast<uint32_t>(bits));
  bytes == 8   ? as(bits)
  : bytes == 2 ? as(static_cast<uint16_t>(bits))
               : as(static_cast<uint8_t>(bits));
}

// Each lane's row of `width` items, at the start of one of `grownWidth`.
template <class T>
std::vector<T> withWiderLanes(const std::vector<T>& rows, int64_t width, int64_t grownWidth) {
  std::vector<T> grown(kLanes * grownWidth);
  for (int lane = 0; lane < kLanes; ++lane)
    std::copy_n(rows.begin() + lane * width, width, grown.begin() + lane * grownWidth);
  return grown;
}

template <class T>
void gatherAll(T* __restrict lanes, const std::byte* data, int64_t laneBytes,
               const int64_t* __restrict offsets) {
  for (int lane = 0; lane < kLanes; ++lane, data += laneBytes)
    std::memcpy(&lanes[lane], data + offsets[lane], sizeof(T));
}

// Loads the results of a step into `slots`.
inline void gather(const Step& step, Slots& slots, const LaneMemory& memory) {
  const Instruction& instruction = step.instruction;
  const int bytes = instruction.elementBytes;
  const bool isWhole = step.lanes == step.frame.lanes;
  for (int i = 0; i < instruction.results; ++i) {
    void* lanes = slots.at(instruction.slots[i]);
    const bool isWide = instruction.isWide(i);
    const std::byte* data = memory.data + i * bytes;
    if (isWhole && bytes == 4 && !isWide) {
      gatherAll(static_cast<uint32_t*>(lanes), data, memory.laneBytes, memory.offsets);
    } else if (isWhole && bytes == 8) {
      gatherAll(static_cast<uint64_t*>(lanes), data, memory.laneBytes, memory.offsets);
    } else {
      forLanes(step.lanes, [&](int lane) {
        setLane(lanes, isWide, lane,
                readBits(memory.of(lane) + i * bytes, bytes, instruction.isSigned));
      });
    }
  }
}

}  // namespace ws::emulator
