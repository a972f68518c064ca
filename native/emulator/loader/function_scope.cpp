#include "emulator/loader/function_scope.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/error.h"
#include "emulator/machine/addresses.h"
#include "emulator/machine/lanes.h"

namespace ws::emulator {
namespace {

using Kind = ptx::Operand::Kind;

// A frame of this many slots takes 16 MiB.
constexpr Slot kMostSlots = 1 << 17;
constexpr uint64_t kMostVariableBytes = uint64_t{1} << 30;
constexpr int64_t kMostParameterBytes = 32 << 10;

template <class To, class From, To kFlip = 0>
void convert(void* const* operands) {
  To lanes[kLanes];
  for (int lane = 0; lane < kLanes; ++lane)
    lanes[lane] = static_cast<To>(static_cast<const From*>(operands[1])[lane]) ^ kFlip;
  std::memcpy(operands[0], lanes, sizeof lanes);
}

Instruction conversion(Compute compute, Register to, Register from) {
  return {.op = Op::Calculate,
          .results = 1,
          .sources = 1,
          .compute = compute,
          .slots = {to.slot, from.slot},
          .bits = {uint8_t(to.isWide ? 64 : 32), uint8_t(from.isWide ? 64 : 32)},
          .isSynthetic = true,
          .spread = Spread::Moves};
}

Instruction resizing(Register to, Register from, bool isSigned) {
  if (!to.isWide) return conversion(convert<uint32_t, uint64_t>, to, from);
  return conversion(isSigned ? convert<uint64_t, int32_t> : convert<uint64_t, uint32_t>, to, from);
}

uint64_t immediateOf(const Operation::Operand& operand) {
  const auto& [kind, name, value, negated, items] = operand.written;
  if (operand.bits == 1) return value != 0;
  const Kind own = operand.bits == 64 ? Kind::Float64 : Kind::Float32;
  if (!operand.isFloat || operand.bits < 32 || kind == own) return value;
  const double number = kind == Kind::Integer   ? static_cast<double>(static_cast<int64_t>(value))
                        : kind == Kind::Float32 ? std::bit_cast<float>(static_cast<uint32_t>(value))
                                                : std::bit_cast<double>(value);
  if (operand.bits == 64) return std::bit_cast<uint64_t>(number);
  return std::bit_cast<uint32_t>(static_cast<float>(number));
}

void append(Instruction& instruction, Slot slot, int bits) {
  const int index = instruction.operands();
  if (index == kMostOperands) throw NotSupported{};
  instruction.slots[index] = slot;
  instruction.bits[index] = static_cast<uint8_t>(bits);
}

// Places a variable after `end`, and moves that on.
int64_t place(int64_t& end, const ptx::Variable& variable) {
  const int64_t offset = alignedTo(end, std::clamp<int64_t>(variable.alignment & 0xFFFF, 1, 256));
  end = offset + static_cast<int64_t>(std::min(variable.bytes, kMostVariableBytes));
  return offset;
}

}  // namespace

FunctionScope::FunctionScope(ModuleScope& module, const ptx::Function& source, Function& into)
    : module_(module), function_(into) {
  for (const ptx::Variable& variable : source.variables) declared_[variable.name] = &variable;
  layOutStack(source);
  if (!source.isKernel) {
    for (const auto* list : {&source.results, &source.parameters}) {
      for (const ptx::Variable& each : *list)
        argumentNumbers_.emplace(each.name, argumentNumbers_.size());
    }
    if (argumentNumbers_.size() != into.arguments)
      throw Error(ws::Fault::Unavailable, "Two parameters of " + source.name + " have one name");
    return;
  }
  int64_t end = 0;
  for (const ptx::Variable& parameter : source.parameters) {
    const int64_t offset = place(end, parameter);
    if (end > kMostParameterBytes)
      throw Error(ws::Fault::Unavailable, "The parameters are too large");
    parameterAddresses_[parameter.name] = startOf(kParameterRegion) + offset;
    if (&source == module.needed.front())
      module.program.parameters.push_back({offset, end - offset});
  }
}

// The source's own arrays come last, so that an index past their end leaves the stack.
void FunctionScope::layOutStack(const ptx::Function& source) {
  for (const ptx::Space space : {ptx::Space::Param, ptx::Space::Local}) {
    function_.callBytes = function_.localBytes;
    for (const ptx::Variable& variable : source.variables) {
      if (variable.space == space)
        stackOffsets_[variable.name] = place(function_.localBytes, variable);
    }
  }
}

Register FunctionScope::newSlot(bool isWide) {
  if (function_.slots > kMostSlots)
    throw Error(ws::Fault::Unavailable, "A function is too long to replay");
  const Register made{function_.slots, isWide};
  function_.slots += isWide ? 2 : 1;
  return made;
}

Register FunctionScope::constant(uint64_t value, bool isWide) {
  const auto [found, isNew] = constants_.try_emplace({value, isWide});
  if (isNew) {
    found->second = newSlot(isWide);
    function_.constants.push_back({found->second.slot, isWide, value});
  }
  return found->second;
}

Register FunctionScope::preset(Preset::Kind kind, uint64_t value, bool isWide) {
  const auto [found, isNew] = presets_.try_emplace({kind, value});
  if (isNew) {
    found->second = newSlot(isWide);
    function_.presets.push_back({found->second.slot, kind, value});
  }
  return found->second;
}

std::optional<Register> FunctionScope::registerNamed(const std::string& name) {
  if (const auto found = used_.find(name); found != used_.end()) return found->second;
  if (name == kCarryFlag || name == kScratchPredicate)
    return used_[name] = registers.emplace_back(newSlot(false));
  auto found = declared_.find(name);
  // %r12 may be a member of the family %r.
  for (size_t end = name.size(); found == declared_.end() && end > 1;) {
    if (name[--end] < '0' || name[end] > '9') return std::nullopt;
    found = declared_.find(name.substr(0, end));
    if (found != declared_.end() && !found->second->family) found = declared_.end();
  }
  if (found == declared_.end() || found->second->space != ptx::Space::Register) return std::nullopt;
  if (found->second->elementBytes > 8) throw NotSupported{};
  registers.push_back(newSlot(found->second->elementBytes == 8));
  if (const bool isStruct = name.starts_with("unwrittenIn_");
      isStruct || name.starts_with("unwritten_")) {
    const std::string variable = name.substr(name.find('_') + 1);
    function_.variableNames[registers.back().slot] = {variable.substr(0, variable.find('@')),
                                                      isStruct};
  }
  return used_[name] = registers.back();
}

std::optional<Register> FunctionScope::specialNamed(const std::string& name) {
  using enum Preset::Kind;
  static const std::map<std::string, Preset::Kind> kPresets = {
      {"%tid", Thread},
      {"%ntid", BlockSize},
      {"%ctaid", BlockIndex},
      {"%nctaid", GridSize},
      {"%laneid", Lane},
      {"%warpid", WarpIndex},
      {"%lanemask_lt", LanesBelow},
      {"%lanemask_le", LanesUpTo},
      {"%lanemask_ge", LanesFrom},
      {"%lanemask_gt", LanesAbove},
      {"%lanemask_eq", OwnLane},
      {"%dynamic_smem_size", DynamicSharedBytes},
      {"%warpscope_cooperative", IsCooperative}};
  // A replay has one SM.
  static const std::map<std::string, uint64_t> kConstants = {
      {"WARP_SZ", kLanes}, {"%smid", 0}, {"%nsmid", 1}, {"%nwarpid", 64}};

  const size_t dot = name.find('.');
  const uint64_t dimension = dot == std::string::npos ? 0 : uint64_t(name.back() - 'x');
  if (const auto found = kPresets.find(name.substr(0, dot));
      found != kPresets.end() && dimension < 3)
    return preset(found->second, dimension, false);
  if (const auto found = kConstants.find(name); found != kConstants.end())
    return constant(found->second, false);
  if (name != "%clock" && name != "%clock64" && name != "%globaltimer") return std::nullopt;
  const Register time = newSlot(true);
  before.push_back(
      {.op = Op::Clock, .results = 1, .slots = {time.slot}, .bits = {64}, .isSynthetic = true});
  return time;
}

Register FunctionScope::addressNamed(const std::string& name, uint64_t offset) {
  if (const auto found = stackOffsets_.find(name); found != stackOffsets_.end())
    return preset(Preset::Kind::Local, found->second + offset, true);
  if (const auto found = argumentNumbers_.find(name);
      found != argumentNumbers_.end() && offset == 0)
    return preset(Preset::Kind::Argument, found->second, true);
  if (const auto found = parameterAddresses_.find(name); found != parameterAddresses_.end())
    return constant(found->second + offset, true);
  const auto own = declared_.find(name);
  const std::optional<uint64_t> address =
      own == declared_.end() ? module_.addressOf(name) : module_.addressOf(*own->second);
  if (!address) throw NotSupported{};
  return constant(*address + offset, true);
}

Register FunctionScope::valueOf(const Operation::Operand& operand) {
  const ptx::Operand& written = operand.written;
  if (written.kind == Kind::List || written.kind == Kind::Address) throw NotSupported{};
  if (written.kind != Kind::Name) return constant(immediateOf(operand), operand.bits == 64);
  if (const auto found = registerNamed(written.name)) return *found;
  if (const auto found = specialNamed(written.name)) return *found;
  // An address does not fit in 32 bits here.
  if (operand.bits != 64) throw NotSupported{};
  return addressNamed(written.name, written.value);
}

void FunctionScope::addResult(Instruction& instruction, const Operation::Operand& operand) {
  if (operand.written.kind != Kind::Name) throw NotSupported{};
  const bool isWide = operand.bits == 64;
  const std::optional<Register> named =
      operand.written.name == "_" ? newSlot(isWide) : registerNamed(operand.written.name);
  if (!named) throw NotSupported{};
  const Register result = named->isWide == isWide ? *named : newSlot(isWide);
  if (named->isWide != isWide) after.push_back(resizing(*named, result, operand.isSigned));
  append(instruction, result.slot, operand.bits);
  ++instruction.results;
}

void FunctionScope::addSource(Instruction& instruction, const Operation::Operand& operand) {
  Register source = valueOf(operand);
  if (source.isWide != (operand.bits == 64)) {
    const Register from = std::exchange(source, newSlot(!source.isWide));
    before.push_back(resizing(source, from, operand.isSigned));
  }
  if (operand.written.negated && !source.isWide) {
    const Register from = std::exchange(source, newSlot(false));
    before.push_back(conversion(convert<uint32_t, uint32_t, 1>, source, from));
    before.back().spread = Spread::Mixes;
    before.back().bits = {1, 1};
  }
  if (operand.steers) instruction.steering |= uint16_t(1 << instruction.operands());
  append(instruction, source.slot, operand.bits);
  ++instruction.sources;
}

void FunctionScope::addAddress(Instruction& instruction, const ptx::Operand& address) {
  if (address.kind != Kind::Address) throw NotSupported{};
  ptx::Operand base;
  base.kind = address.name.empty() ? Kind::Integer : Kind::Name;
  base.name = address.name;
  if (const auto held = registerNamed(base.name); held && !held->isWide) throw NotSupported{};
  addSource(instruction, {base, 64});
  instruction.offset = static_cast<int64_t>(address.value);
}

void FunctionScope::setGuard(Instruction& instruction, const ptx::Operand& predicate) {
  const std::optional<Register> guard = registerNamed(predicate.name);
  if (!guard || guard->isWide) throw NotSupported{};
  instruction.guard = guard->slot;
  instruction.guardNegated = predicate.negated;
}

int FunctionScope::laneBitsOf(const ptx::Operand& operand) {
  const auto named = operand.kind == Kind::Name ? registerNamed(operand.name) : std::nullopt;
  return named && named->isWide ? 64 : 32;
}

int64_t FunctionScope::stackOffsetOf(const ptx::Operand& operand) const {
  const auto found = stackOffsets_.find(operand.name);
  if (found == stackOffsets_.end()) throw NotSupported{};
  return found->second;
}

}  // namespace ws::emulator
