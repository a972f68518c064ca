#pragma once

#include "emulator/emulation.h"
#include "emulator/runtime/program_memory.h"

namespace ws::runtime {

// See BufferJournal.
struct BufferUse {
  uint64_t buffer;
  std::optional<Range> loaded, stored, updated;
  int narrowest;
};

struct LaunchOutcome {
  // They name each buffer by its address, in decimal.
  emulator::Facts facts;
  bool stopped;
  std::vector<BufferUse> uses;
};

// Runs `launch` over all of the program's buffers. One that skips blocks leaves them as they were.
LaunchOutcome launchOver(const ProgramMemory& memory,
                         std::shared_ptr<const emulator::Program> program, emulator::Launch launch);

}  // namespace ws::runtime
