// The instructions that only compute: each lane's results follow from that lane's sources.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "emulator/ptx/module.h"

namespace ws::emulator {

constexpr int kLanes = 32;
constexpr int kMostOperands = 12;

// The name of a predicate that every function has without declaring it, for add.cc and its kin.
constexpr const char* kCarryFlag = "%carry@";

// Each operand is an array of 32 lanes, aligned to 64 bytes: the results first, then the sources.
// A lane is a uint64_t for a 64-bit type, and a uint32_t for any other. A predicate is 0 or 1.
// A source of 8 or 16 bits has anything in its upper bits. Such a result is extended to 32 bits,
// with its sign if its type has one.
//
// All 32 lanes are computed, idle ones too, so no value may trap or take long. A result may be the
// very array of a source of its own width.
using Compute = void (*)(void* const* operands);
// The same, for at most four operands, each at an offset from `slots`. Only the commonest have one.
using ComputeInPlace = void (*)(std::byte* slots, const uint32_t* offsets);

// How bits that nobody has written spread from the sources to the results.
enum class Spread : uint8_t {
  // One such bit spoils the whole of every result.
  Mixes,
  // Bits are only moved or copied. Computing on the masks of unwritten bits, with the real values
  // of the operands that `steer`, gives the results' masks.
  Moves,
  // Of two sources: a written 0, or a written 1, decides its bit.
  And,
  Or,
};

struct Operation {
  struct Operand {
    // Never a list: lists are flattened. It may be negated, and a result may be `_`.
    ptx::Operand written;
    // Of its type: 1 for a predicate, 8, 16, 32 or 64. An immediate is converted to that type.
    int bits = 32;
    bool isFloat = false;
    bool isSigned = false;
    // For Spread::Moves: a shift's count, a selp's predicate, a prmt's selector.
    bool steers = false;
  };

  Compute compute = nullptr;
  ComputeInPlace computeInPlace = nullptr;
  std::vector<Operand> results;
  std::vector<Operand> sources;
  Spread spread = Spread::Mixes;
  // Arithmetic or a conversion in float64, which most cards do slowly.
  bool isDouble = false;
};

// Nothing if the statement is none of these, or its modifiers or operands are not supported.
std::optional<Operation> operationOf(const ptx::Statement& statement);

}  // namespace ws::emulator
