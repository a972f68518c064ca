#include "emulator/instructions/form.h"

#include <algorithm>
#include <bit>

#include "emulator/ptx/operands.h"

namespace ws::emulator {
namespace {

using Kind = ptx::Operand::Kind;

// Nothing if an operand of that type cannot be written so.
std::optional<Operation::Operand> typed(const ptx::Operand& written, Type type) {
  Operation::Operand operand{written, widthOf(type), type == Type::F32 || type == Type::F64,
                             isSigned(type)};
  if (type == Type::None || written.kind == Kind::Address || written.kind == Kind::List) return {};
  if (written.negated && type != Type::Pred) return {};
  if (written.kind == Kind::Integer && type == Type::Pred) {
    operand.written.value = written.value != 0;
  }
  if ((written.kind == Kind::Float32 || written.kind == Kind::Float64) && !operand.isFloat) {
    if (operand.bits < 32) return {};
    operand.written.kind = Kind::Integer;
    operand.written.value = ptx::floatBitsOf(written, operand.bits / 8);
  }
  return operand;
}

}  // namespace

Form::Form(const ptx::Statement& statement)
    : statement_(statement), modifiers_(statement.opcode.begin() + 1, statement.opcode.end()) {
  for (const ptx::Operand& operand : statement.operands) {
    if (operand.kind != Kind::List) operands_.push_back(&operand);
    for (const ptx::Operand& item : operand.items) operands_.push_back(&item);
    if (&operand == &statement.operands.front()) resultCount_ = operands_.size();
  }
}

bool Form::has(std::string_view modifier) const {
  return std::find(modifiers_.begin(), modifiers_.end(), modifier) != modifiers_.end();
}

bool Form::take(std::string_view modifier) {
  if (!has(modifier)) return false;
  modifiers_.erase(std::find(modifiers_.begin(), modifiers_.end(), modifier));
  return true;
}

int Form::takeOneOf(std::initializer_list<std::string_view> modifiers) {
  int index = 0;
  for (const std::string_view modifier : modifiers) {
    if (take(modifier)) return index;
    ++index;
  }
  return -1;
}

Type Form::takeType() {
  for (const std::string_view modifier : modifiers_) {
    const auto found = std::find(std::begin(kTypeNames), std::end(kTypeNames), modifier);
    if (found == std::end(kTypeNames)) continue;
    take(modifier);
    return static_cast<Type>(found - kTypeNames);
  }
  return Type::None;
}

void Form::takeFlags(int allowed) {
  uint8_t flag = kFtz;
  for (const char* modifier : {"ftz", "sat", "relu", "satfinite", "NaN"}) {
    if ((allowed & flag) != 0 && take(modifier)) mode_.flags |= flag;
    flag = static_cast<uint8_t>(flag << 1);
  }
}

bool Form::takeRounding(std::string_view suffix) {
  uint8_t index = 0;
  for (const char* stem : {"rn", "rz", "rm", "rp"}) {
    if (take(std::string(stem).append(suffix))) {
      mode_.rounding = static_cast<Rounding>(index);
      return true;
    }
    ++index;
  }
  return false;
}

MaybeOperation Form::operation(Compute compute, std::span<const Type> results,
                               std::span<const Type> sources) const {
  if (!modifiers_.empty() || operands_.size() != results.size() + sources.size()) return {};
  Operation operation;
  operation.compute = compute;
  for (size_t index = 0; index < operands_.size(); ++index) {
    const ptx::Operand& written = *operands_[index];
    const bool isResult = index < results.size();
    const Type type = isResult ? results[index] : sources[index - results.size()];
    const auto operand = typed(written, type);
    if (!operand || (isResult && (written.kind != Kind::Name || written.negated))) return {};
    (isResult ? operation.results : operation.sources).push_back(*operand);
    if (type == Type::F64) operation.isDouble = true;
  }
  return operation;
}

MaybeOperation Form::withMode(Compute compute, size_t results, Type result, Types sources,
                              int variant) const {
  Mode mode = mode_;
  mode.result = result;
  mode.variant = static_cast<uint8_t>(variant);
  std::copy(sources.begin(), sources.end(), mode.sources);
  // A list of sources may be padded with Type::None.
  const std::span used(sources.begin(), std::find(sources.begin(), sources.end(), Type::None));
  MaybeOperation made = operation(compute, std::vector<Type>(results, result), used);
  if (!made || used.empty()) return {};

  Operation::Operand immediate;
  immediate.written.kind = Kind::Integer;
  immediate.written.value = std::bit_cast<uint64_t>(mode);
  immediate.bits = 64;
  immediate.steers = true;
  made->sources.insert(made->sources.begin(), immediate);
  return made;
}

MaybeOperation moving(MaybeOperation operation, size_t steering) {
  if (!operation) return {};
  operation->spread = Spread::Moves;
  operation->isDouble = false;
  for (Operation::Operand& source : std::span(operation->sources).last(steering)) {
    source.steers = true;
  }
  return operation;
}

}  // namespace ws::emulator
