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
  return outlineOf(ptx::parse(ptx), *emulator::loadProgram(ptx, kernel));
}

ProgramOutline outlineOf(const ptx::Module& module, const emulator::Program& loaded) {
  ProgramOutline outline{emulator::factsOf(loaded), {}, {}};
  for (const ptx::Function& function : module.functions) {
    for (const ptx::Statement& statement : function.body) {
      const auto file = module.files.find(statement.place.file);
      const emulator::Line line{file == module.files.end() ? "" : file->second,
                                statement.place.line};
      if (isBarrier(statement)) outline.barriers.push_back(line);
      if (isPrint(statement)) outline.prints.push_back(line);
    }
  }
  return outline;
}

}  // namespace ws
