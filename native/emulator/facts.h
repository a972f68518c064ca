// What a replay saw. electron/common turns it into findings, costs and pictures.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ws::emulator {

using Triple = std::array<int64_t, 3>;

struct Line {
  // As the PTX's .file has it.
  std::string file;
  int line = 0;
  int column = 0;
};

enum class Access { None, Load, Store, Atomic };

// A thread at a place in the source.
struct Actor {
  Triple block{};
  Triple thread{};
  // Its own line, and then those of the calls that led there.
  std::vector<Line> lines;
  Access access = Access::None;
};

enum class Space { Nowhere, Global, Constant, Shared, Local };

struct Location {
  Space space = Space::Nowhere;
  // A buffer's name, or a variable's symbol in the PTX. In local memory, only a scalar has a name.
  std::string name;
  // In bytes from its start, and outside it for a stray access. For Nowhere, the address.
  int64_t offset = 0;
  int accessBytes = 0;
  int64_t sizeBytes = 0;
};

enum class FaultKind {
  // `actor` made the later access, and `other` the earlier one. Nothing orders the two.
  // With the `detail` "stale", a flag or a lock does, but `actor` has no fence after its wait.
  // With "unfenced", `actor` has polled or made an atomic call since `other` wrote.
  Race,
  // The same, but both wrote, and wrote the same value.
  SameValueRace,
  // `actor` read what nobody had written, at `location` or in a variable that has no address.
  // `other` is where that came to matter, and `detail` how: "branch", "address", "output", or
  // "total" for an atomic operation on other global memory.
  // For a member of a struct variable, the location's offset is -1.
  Unwritten,
  OutOfBounds,
  Misaligned,
  // A store to an input, which is carried out, or to constant memory, which is not.
  InputWritten,
  // An atomic operation on a thread's own variable. It is carried out, which a GPU would not do.
  LocalAtomic,
  // Of a whole number, or its remainder. The launch goes on, as on a GPU.
  DivisionByZero,
  // `actor` and `other` wait at different barriers. Both are then let go.
  BarrierDivergence,
  // By `detail`. "absent-lane": `actor` used a value from `other`, a lane that took no part.
  // "not-in-mask": its own lane is missing from its mask. "unmet": `other` is in its mask, but
  // waits elsewhere.
  InvalidShuffle,
  // Each of these ends the launch.
  Timeout,
  StackOverflow,
  // `detail` is the condition's text, and empty for a trap or a call through a bad pointer.
  Assertion,
  // A thread came to an instruction or a function that the emulator lacks. `detail` names it.
  Unsupported,
};

// One for each kind and line, or pair of lines: the first that happened in the lowest block.
struct Fault {
  FaultKind kind;
  Actor actor;
  std::optional<Actor> other;
  std::optional<Location> location;
  std::string detail;
  // How often, counting each lane.
  int64_t count = 1;
  // For Unwritten in shared memory: a line by which threads of that block had already returned.
  std::optional<Line> leftAt;
};

// Summed over the warps of the analysed blocks. Each count is of instructions that a warp ran.
struct LineCost {
  std::string file;
  int line = 0;
  int64_t instructions = 0;
  int64_t activeLanes = 0;
  // Global memory. The ideal is the least that the same bytes could cost.
  int64_t globalAccesses = 0, sectors = 0, idealSectors = 0;
  // Shared memory. `conflicts` are the wavefronts that two words in one bank have added.
  int64_t sharedAccesses = 0, wavefronts = 0, idealWavefronts = 0, conflicts = 0;
  int64_t branches = 0, divergentBranches = 0;
  // On global memory: the lanes, and those among them whose address an earlier lane had too.
  int64_t atomicLanes = 0, collidingAtomicLanes = 0;
  int64_t doubleInstructions = 0;
  int64_t localAccesses = 0;
  // The buffer or symbol of the access that was furthest from its ideal.
  std::string costliestName;
};

// One warp's one access or branch. A few are kept for each, from the first block.
struct WarpStep {
  Line place;
  // Tells the accesses of one line apart. Copies in an unrolled loop count as one.
  int site = 0;
  int warp = 0;
  // How often this warp had been at this site before.
  int64_t turn = 0;
  // None for a branch.
  Access access = Access::None;
  Space space = Space::Nowhere;
  std::string name;
  int accessBytes = 0;
  // Bit i is lane i. `taken` are the active lanes that jumped.
  uint32_t active = 0, taken = 0;
  // In bytes from the start of `name`, which lies at a sector's start and in bank 0.
  std::array<int64_t, 32> offsets{};
  // Sectors or wavefronts.
  int cost = 0, idealCost = 0;
};

struct Facts {
  std::vector<Fault> faults;
  std::vector<LineCost> costs;
  std::vector<WarpStep> steps;
  int64_t blocksRun = 0;
  int64_t blocksAnalysed = 0;
  // Whether a block that was not analysed read a cell of an output that nobody had written.
  bool readsUnwrittenOutput = false;
  // Its start, in the order of the blocks.
  std::string printed;
};

}  // namespace ws::emulator
