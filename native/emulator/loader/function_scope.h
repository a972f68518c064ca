// Gives each name and number in a function's statements its slot.
#pragma once

#include "emulator/loader/module_scope.h"

namespace ws::emulator {

// Thrown for a statement that the machine cannot run. It fails only a thread that comes to it.
struct NotSupported {};

// A register of the loader's own, whose name no PTX can have.
constexpr const char* kScratchPredicate = " matches";

class FunctionScope {
 public:
  FunctionScope(ModuleScope& module, const ptx::Function& source, Function& into);

  // Each adds an operand to `instruction`. Results must come first. Where a register is of another
  // width than the operand's type, they add a conversion to `before` or `after`.
  void addResult(Instruction& instruction, const Operation::Operand& operand);
  void addSource(Instruction& instruction, const Operation::Operand& operand);
  void addAddress(Instruction& instruction, const ptx::Operand& address);
  void setGuard(Instruction& instruction, const ptx::Operand& predicate);

  // The width of a register's lanes, or 32 for anything else.
  int laneBitsOf(const ptx::Operand& operand);
  // Where a variable lies in the stack frame.
  int64_t stackOffsetOf(const ptx::Operand& operand) const;

  std::vector<Instruction> before, after;
  // The declared registers that have been used.
  std::vector<Register> registers;

 private:
  Register newSlot(bool isWide);
  Register constant(uint64_t value, bool isWide);
  Register preset(Preset::Kind kind, uint64_t value, bool isWide);
  Register valueOf(const Operation::Operand& operand);
  std::optional<Register> registerNamed(const std::string& name);
  std::optional<Register> specialNamed(const std::string& name);
  Register addressNamed(const std::string& name, uint64_t offset);
  void layOutStack(const ptx::Function& source);

  ModuleScope& module_;
  Function& function_;
  std::map<std::string, const ptx::Variable*> declared_;
  std::map<std::string, Register> used_;
  std::map<std::string, int64_t> stackOffsets_;
  std::map<std::string, uint64_t> argumentNumbers_, parameterAddresses_;
  std::map<std::pair<uint64_t, bool>, Register> constants_;
  std::map<std::pair<Preset::Kind, uint64_t>, Register> presets_;
};

}  // namespace ws::emulator
