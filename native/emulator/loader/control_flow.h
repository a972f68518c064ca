// Lanes that have parted run in the order of their instructions, the lowest first, and meet again
// where they come to the same one. That is right if a function's code is laid out so that every
// branch leads forwards, but for one at the end of each loop.
#pragma once

#include <vector>

#include "emulator/machine/program.h"

namespace ws::emulator {

struct BasicBlock {
  // The last may be a guarded Op::Branch, whose target is a block.
  std::vector<Instruction> instructions;
  // Where the lanes go that reach its end, or -1.
  int next = -1;

  std::vector<int> successors() const;
};

struct Loop {
  int header;
  // With the header, and the blocks of inner loops.
  std::vector<int> blocks;
  bool polls = false;
};

struct ControlFlow {
  // Block 0 is the entry.
  std::vector<BasicBlock> blocks;
  // The blocks that can be reached, each loop's together, and the loops, outer ones first.
  std::vector<int> order;
  std::vector<Loop> loops;

  void findLoops();
  void appendTo(std::vector<Instruction>& program) const;
};

}  // namespace ws::emulator
