#include "emulator/runtime/program_module.h"

#if __has_include(<cxxabi.h>)
#include <cxxabi.h>
#endif

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "emulator/machine/program.h"

namespace ws::runtime {
namespace {

std::string demangled(const std::string& symbol) {
  std::string name = symbol;
#if __has_include(<cxxabi.h>)
  // A plain name such as "f" would be read as a type.
  if (!symbol.starts_with("_Z")) return name;
  if (char* text = abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)) {
    name = text;
    std::free(text);
  }
#endif
  return name;
}

}  // namespace

std::vector<const ptx::Variable*> ProgramModule::lastingVariables() const {
  std::vector<const ptx::Variable*> found;
  for (const ptx::Variable& variable : source_.variables) {
    if (variable.space == ptx::Space::Global || variable.space == ptx::Space::Constant)
      found.push_back(&variable);
  }
  return found;
}

std::vector<VariableFacts> ProgramModule::variables() const {
  std::vector<VariableFacts> all;
  for (const ptx::Variable* variable : lastingVariables()) {
    all.push_back({variable->name, static_cast<int64_t>(variable->bytes),
                   variable->space == ptx::Space::Constant});
  }
  return all;
}

void ProgramModule::place(const std::vector<uint64_t>& addresses, const ProgramMemory& memory) {
  const std::vector<const ptx::Variable*> all = lastingVariables();
  for (size_t i = 0; i < all.size(); ++i) placements_[all[i]->name] = addresses.at(i);
  programs_.clear();
  for (const ptx::Variable* variable : all) {
    const ProgramBuffer& buffer = memory.at(placements_[variable->name]);
    const auto bytes = static_cast<size_t>(buffer.bytes);
    std::copy_n(variable->initial.begin(), std::min(variable->initial.size(), bytes),
                reinterpret_cast<uint8_t*>(buffer.data));
    for (const auto& [offset, target, addend] : variable->pointers) {
      const auto placed = placements_.find(target);
      const uint64_t pointer =
          addend + (placed != placements_.end()
                        ? placed->second
                        : emulator::addressOfFunction(source_, target).value_or(0));
      if (bytes >= sizeof pointer && offset <= bytes - sizeof pointer)
        std::memcpy(buffer.data + offset, &pointer, sizeof pointer);
    }
  }
}

std::shared_ptr<const emulator::Program> ProgramModule::program(const std::string& kernel) {
  auto& program = programs_[kernel];
  if (!program) program = emulator::loadProgram(source_, kernel, placements_);
  return program;
}

KernelEntry ProgramModule::entry(const std::string& kernel) {
  const auto loaded = program(kernel);
  KernelEntry entry{demangled(kernel), {}, outlineOf(source_, *loaded)};
  for (const emulator::Parameter& parameter : loaded->parameters)
    entry.parameterBytes.push_back(parameter.bytes);
  return entry;
}

}  // namespace ws::runtime
