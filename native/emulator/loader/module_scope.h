// What the functions of a module share while they are loaded.
#pragma once

#include <map>
#include <optional>

#include "emulator/emulation.h"
#include "emulator/machine/program.h"

namespace ws::emulator {

// Takes variables and functions into a program as the kernel turns out to need them.
class ModuleScope {
 public:
  ModuleScope(const ptx::Module& module, Program& into, const Placements& placements);

  // The address of a variable or a function of the module.
  std::optional<uint64_t> addressOf(const std::string& name);
  // The same for a variable that is not on the stack, wherever it is declared.
  uint64_t addressOf(const ptx::Variable& variable);
  std::optional<int> functionNamed(const std::string& name);
  PlaceId placeOf(const ptx::SourcePlace& place);

  // Program::functions has an entry for each of these, and this grows as they are loaded.
  std::vector<const ptx::Function*> needed;
  Program& program;
  // Whether any function but a kernel has an atomic or a volatile load.
  bool callsMayWait = false;

 private:
  const ptx::Module& module_;
  const Placements& placements_;
  std::map<std::string, const ptx::Variable*> variables_;
  std::map<std::string, const ptx::Function*> functions_;
  std::map<const ptx::Variable*, uint64_t> addresses_;
  std::map<std::string, int> functionIndices_;
  std::map<ptx::SourcePlace, PlaceId> places_;
  int64_t variableBytes_ = 0;
  int depth_ = 0;
};

bool hasModifier(const ptx::Statement& statement, std::string_view modifier);

}  // namespace ws::emulator
