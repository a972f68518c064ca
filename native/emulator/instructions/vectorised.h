// The instructions that inner loops are made of, each as a loop that the compiler vectorises.
#pragma once

#include "core/simd/dispatch.h"
#include "emulator/instructions/operation.h"
#include "emulator/instructions/types.h"

namespace ws::emulator {

struct Vectorised {
  // Whole opcodes, with a space between two.
  const char* opcodes = nullptr;
  Compute compute = nullptr;
  ComputeInPlace computeInPlace = nullptr;
  Type result = Type::None;
  Type sources[3] = {};
  size_t sourceCount = 0;
  Spread spread = Spread::Mixes;
  // How many of the last sources steer.
  size_t steering = 0;
};

// The list ends with an empty row.
WS_SIMD_FUNCTION(const Vectorised*, vectorisedRows)

}  // namespace ws::emulator
