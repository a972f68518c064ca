#include "emulator/program_outline.h"

#include <algorithm>

#include "emulator/ptx/module.h"

namespace ws {
namespace {

bool isBarrier(const ptx::Statement& statement) {
  const std::vector<std::string>& opcode = statement.opcode;
  return opcode.size() > 1 && (opcode[0] == "bar" || opcode[0] == "barrier") && opcode[1] != "warp";
}

bool isPrint(const ptx::Statement& statement) {
  return std::any_of(statement.operands.begin(), statement.operands.end(),
                     [](const ptx::Operand& operand) { return operand.name == "vprintf"; });
}

}  // namespace

ProgramOutline outlineOf(std::string_view ptx, const std::string& kernel) {
  ProgramOutline outline{emulator::factsOf(*emulator::loadProgram(ptx, kernel)), {}, {}};
  ptx::Module parsed = ptx::parse(ptx);
  for (const ptx::Function& function : parsed.functions) {
    for (const ptx::Statement& statement : function.body) {
      const emulator::Line line{parsed.files[statement.place.file], statement.place.line};
      if (isBarrier(statement)) outline.barriers.push_back(line);
      if (isPrint(statement)) outline.prints.push_back(line);
    }
  }
  return outline;
}

}  // namespace ws
