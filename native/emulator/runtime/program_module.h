// The device code of one of a program's files.
#pragma once

#include "emulator/program_outline.h"
#include "emulator/ptx/module.h"
#include "emulator/runtime/program_memory.h"

namespace ws::runtime {

// A __device__ or __constant__ variable, or a string.
struct VariableFacts {
  std::string name;
  int64_t bytes;
  bool isConstant;
};

struct KernelEntry {
  // As C++ would write it, with its parameters' types.
  std::string signature;
  std::vector<int64_t> parameterBytes;
  ProgramOutline outline;
};

class ProgramModule {
 public:
  explicit ProgramModule(std::string_view text) : source_(ptx::parse(text)) {}

  std::vector<VariableFacts> variables() const;
  // Gives each of them a buffer, in that order, and its first value.
  void place(const std::vector<uint64_t>& addresses, const ProgramMemory& memory);

  // Both load the kernel when it is first asked for.
  std::shared_ptr<const emulator::Program> program(const std::string& kernel);
  KernelEntry entry(const std::string& kernel);

 private:
  std::vector<const ptx::Variable*> lastingVariables() const;

  ptx::Module source_;
  emulator::Placements placements_;
  std::map<std::string, std::shared_ptr<const emulator::Program>> programs_;
};

}  // namespace ws::runtime
