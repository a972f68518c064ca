#include "emulator/loader/module_scope.h"

#include <algorithm>
#include <cstring>

#include "core/error.h"
#include "emulator/machine/addresses.h"

namespace ws::emulator {
namespace {

constexpr uint64_t kMostVariableBytes = uint64_t{1} << 30;
constexpr int kLongestChainOfPointers = 256;

bool mayWait(const ptx::Statement& statement) {
  if (statement.opcode.empty()) return false;
  const bool signals = hasModifier(statement, "volatile") || hasModifier(statement, "acquire") ||
                       hasModifier(statement, "relaxed");
  return statement.opcode[0] == "atom" || (statement.opcode[0] == "ld" && signals);
}

Function::Builtin builtinOf(const ptx::Function& function) {
  if (function.hasBody) return Function::Builtin::None;
  if (function.name == "vprintf") return Function::Builtin::Print;
  return function.name == "__assertfail" ? Function::Builtin::FailAssertion
                                         : Function::Builtin::Missing;
}

}  // namespace

bool hasModifier(const ptx::Statement& statement, std::string_view modifier) {
  return std::count(statement.opcode.begin(), statement.opcode.end(), modifier) > 0;
}

ModuleScope::ModuleScope(const ptx::Module& module, Program& into, const Placements& placements)
    : program(into), module_(module), placements_(placements) {
  for (const ptx::Variable& variable : module.variables) variables_[variable.name] = &variable;
  for (const ptx::Function& function : module.functions) {
    functions_[function.name] = &function;
    callsMayWait |=
        !function.isKernel && std::any_of(function.body.begin(), function.body.end(), mayWait);
  }
  placeOf({});
}

std::optional<uint64_t> ModuleScope::addressOf(const std::string& name) {
  if (const auto found = variables_.find(name); found != variables_.end())
    return addressOf(*found->second);
  const std::optional<int> function = functionNamed(name);
  return function ? std::optional(startOf(kFunctionRegion) + *function) : std::nullopt;
}

uint64_t ModuleScope::addressOf(const ptx::Variable& variable) {
  if (const auto found = addresses_.find(&variable); found != addresses_.end())
    return found->second;
  if (const auto found = placements_.find(variable.name); found != placements_.end())
    return found->second;
  if (variable.space == ptx::Space::Shared && variable.bytes == 0) {
    if (program.dynamicSharedName.empty()) program.dynamicSharedName = variable.name;
    return startOf(kDynamicSharedRegion);
  }
  if (variable.bytes > kMostVariableBytes - variableBytes_ || depth_ > kLongestChainOfPointers)
    throw Error(ws::Fault::Unavailable, "The kernel's variables are too large to replay");
  variableBytes_ += static_cast<int64_t>(variable.bytes);

  const size_t index = program.variables.size();
  const Space space = variable.space == ptx::Space::Shared     ? Space::Shared
                      : variable.space == ptx::Space::Constant ? Space::Constant
                                                               : Space::Global;
  program.variables.push_back(
      {variable.name, space, static_cast<int64_t>(variable.bytes), variable.initial});
  addresses_[&variable] = startOf(kFirstVariable + index);
  ++depth_;
  for (const auto& [offset, target, addend] : variable.pointers) {
    const uint64_t pointer = addressOf(target).value_or(0) + addend;
    if (variable.bytes < sizeof pointer || offset > variable.bytes - sizeof pointer) continue;
    std::vector<uint8_t>& initial = program.variables[index].initial;
    initial.resize(std::max<size_t>(initial.size(), offset + sizeof pointer));
    std::memcpy(&initial[offset], &pointer, sizeof pointer);
  }
  --depth_;
  return addresses_[&variable];
}

std::optional<int> ModuleScope::functionNamed(const std::string& name) {
  const auto found = functions_.find(name);
  if (found == functions_.end()) return std::nullopt;
  const auto [entry, isNew] = functionIndices_.emplace(name, static_cast<int>(needed.size()));
  if (isNew) {
    const ptx::Function& function = *found->second;
    needed.push_back(&function);
    Function& listed = program.functions.emplace_back();
    listed.name = name;
    listed.isKernel = function.isKernel;
    listed.builtin = builtinOf(function);
    listed.arguments = function.results.size() + function.parameters.size();
  }
  return entry->second;
}

PlaceId ModuleScope::placeOf(const ptx::SourcePlace& place) {
  if (const auto found = places_.find(place); found != places_.end()) return found->second;
  if (program.places.size() > PlaceId(~0)) return 0;
  const auto file = module_.files.find(place.file);
  program.places.push_back(
      {file == module_.files.end() ? "" : file->second, place.line, place.column});
  return places_[place] = static_cast<PlaceId>(program.places.size() - 1);
}

}  // namespace ws::emulator
