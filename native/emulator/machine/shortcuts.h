// A quick way through the commonest instructions, for a path that has all the lanes of its frame
// and no unwritten value. It stops at whatever it does not know, and the interpreter does that.
#pragma once

#include "core/simd/dispatch.h"
#include "emulator/machine/device.h"

namespace ws::emulator {

// There is one for each instruction, in each block's seat.
struct Shortcut {
  enum class Kind : uint8_t { None, Calculate, Load, LoadWide, Jump, BranchIf, BranchUnless };

  ComputeInPlace compute = nullptr;
  // In bytes from the frame's first slot: the results and the sources, or a branch's guard.
  std::array<uint32_t, 4> operands{};
  Kind kind = Kind::None;

  // Of a branch. The loader's own jumps have no place.
  PlaceId place = 0;
  uint32_t target = 0;

  // A load nearly always reads the part of a region that it read last: see rememberRegion().
  const std::byte* data = nullptr;
  uint64_t bytes = 0;
  // What the address register holds for the first of those bytes.
  uint64_t base = 0;
  uint64_t lastOffset = 0;
};

// An analysed block's branches get none, since each must be counted.
std::vector<Shortcut> shortcutsOf(const Program& program, bool isAnalysed);

// From now on, the load may read this region with no observer hearing of it. Of one with a watcher,
// it may read only between the places where it has read before, which now include `offsets`.
void rememberRegion(Shortcut& shortcut, const Instruction& load, const Region& region,
                    const int64_t* offsets);

// How far a path has come.
struct Progress {
  uint32_t next;
  // Warp::ticks lacks the instructions from this one on.
  uint32_t uncounted;
  // A shortcut takes no backward jump once this is 0.
  int jumpsLeft;
};

WS_SIMD_FUNCTION(void, takeShortcuts, Shortcut* all, Warp& warp, Path& path, Progress& progress)

}  // namespace ws::emulator
