#pragma once

#include "emulator/emulation.h"

namespace ws {

// What a kernel's PTX says of it, without running.
struct ProgramOutline {
  emulator::ProgramFacts facts;
  // Where it waits for its whole block, and where it calls printf.
  std::vector<emulator::Line> barriers;
  std::vector<emulator::Line> prints;
};

// Throws as emulator::loadProgram does.
ProgramOutline outlineOf(std::string_view ptx, const std::string& kernel);
ProgramOutline outlineOf(const ptx::Module& module, const emulator::Program& loaded);

}  // namespace ws
