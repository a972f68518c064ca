// The general way to compute an instruction: a function of one lane, called 32 times.
#pragma once

#include "emulator/instructions/types.h"

namespace ws::emulator {

enum Flag : uint8_t { kFtz = 1, kSat = 2, kRelu = 4, kSatFinite = 8, kKeepNaN = 16 };

// An instruction's types and modifiers. They reach its Compute as an immediate before the other
// sources, so that one function serves all of its forms.
struct Mode {
  Type result = Type::None;
  Type sources[4] = {};
  // Each family gives this a meaning of its own.
  uint8_t variant = 0;
  Rounding rounding = Rounding::Nearest;
  uint8_t flags = 0;
};

// The sources are extended to 64 bits. Of a pair such as f16x2, a function sees one half at a time.
struct Lane {
  uint64_t a, b, c, d;
  Mode mode;

  Type type() const { return mode.sources[0]; }
  bool has(Flag flag) const { return (mode.flags & flag) != 0; }
};

// Several results lie side by side in what it returns, the first one lowest. The host's arithmetic
// rounds as the mode says while it runs.
using LaneFunction = uint64_t (*)(const Lane&);

void computeLanes(void* const* operands, int results, LaneFunction function);

template <LaneFunction kFunction, int kResults>
void computeWith(void* const* operands) {
  computeLanes(operands, kResults, kFunction);
}

}  // namespace ws::emulator
