#pragma once

#include <cstdint>
#include <optional>

#include "emulator/ptx/module.h"

namespace ws::emulator {

// What `atom` or `red` does to one cell.
struct AtomicOperation {
  // The cell's new bits. `c` is the new value of a compare-and-swap.
  uint64_t (*apply)(uint64_t old, uint64_t b, uint64_t c);
  int bytes;
  bool isFloat;
  // Above 0 if the cell ends the same in any order of such operations, as with an integer add.
  // Operations with the same number, which is below 64, can be mixed so. Then it also holds that
  // apply(apply(old, x), y) is apply(old, apply(x, y)).
  int commutingKind;
  // An exchange does not look at what it replaces.
  bool readsOld;
};

// Goes by the operation and the type alone, and ignores the space, the scope and the ordering.
std::optional<AtomicOperation> atomicOperationOf(const ptx::Statement& statement, bool inShared);

}  // namespace ws::emulator
