#include "emulator/loader/decode.h"

#include <algorithm>
#include <span>
#include <utility>

namespace ws::emulator {
namespace {

using Kind = ptx::Operand::Kind;

std::span<const ptx::Operand> itemsOf(const ptx::Operand& operand) {
  return operand.kind == Kind::List ? std::span(operand.items) : std::span(&operand, 1);
}

class Decoder {
 public:
  Decoder(const ptx::Statement& statement, FunctionScope& scope, ModuleScope& module)
      : statement_(statement), scope_(scope), module_(module) {}

  Instruction decode() {
    const std::string& name = statement_.opcode[0];
    if (name == "ld" || name == "ldu") return load();
    if (name == "st") return store();
    if (name == "atom" || name == "red") return atomic();
    if (name == "call") return call();
    if (name == "bar" || name == "barrier") return barrier();
    if (name == "shfl") return shuffle();
    if (name == "vote" || name == "match" || name == "redux") return reduction();
    if (name == "cvta") return compute({{"mov", "b64"}, {}, {}, statement_.operands, {}});
    if (name == "isspacep") return spaceTest();
    if (name == "activemask") return result({.op = Op::ActiveMask}, 0, 32);
    if (name == "membar" || name == "fence") return fence();
    // Neither changes what a kernel computes.
    if (name == "nanosleep" || name == "prefetch") return {.op = Op::Fence};
    if (name == "ret") return {.op = Op::Return};
    if (name == "exit") return {.op = Op::Exit};
    if (name == "trap" || name == "brkpt") return {.op = Op::Trap};
    return compute(statement_);
  }

 private:
  bool has(std::string_view modifier) const { return hasModifier(statement_, modifier); }
  Scope scope() const { return has("cta") ? Scope::Block : Scope::Device; }

  Instruction fence() const {
    return {.op = Op::Fence,
            .fence = has("acquire") ? Scope::None : scope(),
            .acquires = scope() == Scope::Device && !has("release")};
  }

  const ptx::Operand& operand(size_t index) const {
    if (index >= statement_.operands.size()) throw NotSupported{};
    return statement_.operands[index];
  }
  void requireOperands(size_t count) const {
    if (statement_.operands.size() != count) throw NotSupported{};
  }

  // The first of `choices` that is one of the statement's modifiers.
  template <class T>
  T choice(std::initializer_list<std::pair<std::string_view, T>> choices) const {
    for (const auto& [modifier, value] : choices) {
      if (has(modifier)) return value;
    }
    throw NotSupported{};
  }

  // An operand of the type that the statement ends in.
  Operation::Operand typed(const ptx::Operand& written) const {
    const std::string& type = statement_.opcode.back();
    const int bits = type.ends_with("64")                           ? 64
                     : type.ends_with("32") || type.ends_with("x2") ? 32
                     : type.ends_with("16")                         ? 16
                     : type.size() == 2 && type[1] == '8'           ? 8
                                                                    : throw NotSupported{};
    return {written, bits, type[0] == 'f', type[0] == 's'};
  }

  Instruction result(Instruction instruction, size_t index, int bits) {
    scope_.addResult(instruction, {operand(index), bits});
    return instruction;
  }

  Instruction compute(const ptx::Statement& statement) {
    const std::optional<Operation> operation = operationOf(statement);
    if (!operation) throw NotSupported{};
    Instruction instruction{.op = Op::Calculate,
                            .compute = operation->compute,
                            .computeInPlace = operation->computeInPlace,
                            .spread = operation->spread,
                            .isDouble = operation->isDouble};
    const std::vector<std::string>& opcode = statement.opcode;
    instruction.dividesIntegers =
        (opcode[0] == "div" || opcode[0] == "rem") && !opcode.back().starts_with('f');
    for (const auto& each : operation->results) scope_.addResult(instruction, each);
    for (const auto& each : operation->sources) scope_.addSource(instruction, each);
    return instruction;
  }

  Instruction access(Op op, size_t elements) const {
    const Operation::Operand type = typed({});
    if (elements != (has("v4") ? 4u : has("v2") ? 2u : 1u) || has("async")) throw NotSupported{};
    const bool isStrong = has("acquire") || has("release") || has("relaxed");
    return {.op = op,
            .elementBytes = static_cast<uint8_t>(type.bits / 8),
            .isSigned = type.isSigned,
            .signal = isStrong && op == Op::Load    ? Signal::Poll
                      : isStrong || has("volatile") ? Signal::Volatile
                                                    : Signal::None,
            .fence = has("release") || has("acq_rel") ? scope() : Scope::None,
            .acquires = (has("acquire") || has("acq_rel")) && scope() == Scope::Device,
            .isOfParameter = has("param")};
  }

  Instruction load() {
    Instruction instruction = access(Op::Load, itemsOf(operand(0)).size());
    for (const ptx::Operand& each : itemsOf(operand(0))) {
      const int bits = instruction.elementBytes == 8 ? 64 : scope_.laneBitsOf(each);
      scope_.addResult(instruction, {each, bits});
    }
    scope_.addAddress(instruction, operand(1));
    return instruction;
  }

  Instruction store() {
    Instruction instruction = access(Op::Store, itemsOf(operand(1)).size());
    scope_.addAddress(instruction, operand(0));
    for (const ptx::Operand& each : itemsOf(operand(1))) scope_.addSource(instruction, typed(each));
    return instruction;
  }

  Instruction atomic() {
    Instruction instruction = access(Op::Atomic, 1);
    for (const bool inShared : {false, true}) {
      const auto operation = atomicOperationOf(statement_, inShared);
      if (!operation) throw NotSupported{};
      instruction.atomic[inShared] = *operation;
    }
    instruction.isCompareAndSwap = has("cas");
    instruction.isSigned = false;
    size_t next = 0;
    if (statement_.opcode[0] == "atom") scope_.addResult(instruction, typed(operand(next++)));
    requireOperands(next + (has("cas") ? 3 : 2));
    scope_.addAddress(instruction, operand(next++));
    while (next < statement_.operands.size()) scope_.addSource(instruction, typed(operand(next++)));
    return instruction;
  }

  Instruction call() {
    Instruction instruction{.op = Op::Call};
    Call described;
    bool isNamed = false;
    for (const ptx::Operand& each : statement_.operands) {
      for (const ptx::Operand& item : each.items)
        described.arguments.push_back(scope_.stackOffsetOf(item));
      if (each.kind == Kind::List || std::exchange(isNamed, true)) continue;
      described.function = module_.functionNamed(each.name).value_or(-1);
      if (described.function < 0) scope_.addSource(instruction, {each, 64});
    }
    if (!isNamed) throw NotSupported{};
    instruction.target = static_cast<uint32_t>(module_.program.calls.size());
    module_.program.calls.push_back(std::move(described));
    return instruction;
  }

  // Only a barrier of the whole block, which names no number of threads.
  Instruction barrier() {
    if (has("warp")) return withMask({.op = Op::Collective}, 0);
    if (!has("red")) {
      requireOperands(1);
      if (!has("sync")) throw NotSupported{};
      return {.op = Op::Barrier};
    }
    requireOperands(3);
    using enum Collective;
    const Collective kind = choice<Collective>({{"popc", Count}, {"and", All}, {"or", Any}});
    Instruction instruction =
        result({.op = Op::Barrier, .collective = kind}, 0, kind == Count ? 32 : 1);
    scope_.addSource(instruction, {operand(2), 1});
    return instruction;
  }

  Instruction withMask(Instruction instruction, size_t index) {
    requireOperands(index + 1);
    scope_.addSource(instruction, {operand(index), 32});
    return instruction;
  }

  // A value, and perhaps a predicate after a `|`.
  Instruction collective(Collective kind, int bits) {
    Instruction instruction{.op = Op::Collective, .collective = kind};
    if (!has("sync") || itemsOf(operand(0)).empty() || itemsOf(operand(0)).size() > 2)
      throw NotSupported{};
    for (const ptx::Operand& each : itemsOf(operand(0)))
      scope_.addResult(instruction, {each, instruction.results == 0 ? bits : 1});
    return instruction;
  }

  Instruction shuffle() {
    using enum Collective;
    const Collective kind = choice<Collective>(
        {{"idx", ShuffleIndex}, {"up", ShuffleUp}, {"down", ShuffleDown}, {"bfly", ShuffleXor}});
    Instruction instruction = collective(kind, 32);
    for (size_t i = 1; i <= 3; ++i) scope_.addSource(instruction, {operand(i), 32});
    return withMask(instruction, 4);
  }

  Instruction reduction() {
    using enum Collective;
    const std::string& name = statement_.opcode[0];
    const bool isSigned = has("s32");
    if (has("f32")) throw NotSupported{};
    const Collective kind =
        name == "vote"
            ? choice<Collective>({{"all", All}, {"any", Any}, {"uni", Uniform}, {"ballot", Ballot}})
        : name == "match" ? choice<Collective>({{"any", MatchAny}, {"all", MatchAll}})
                          : choice<Collective>({{"add", Sum},
                                                {"min", isSigned ? MinSigned : MinUnsigned},
                                                {"max", isSigned ? MaxSigned : MaxUnsigned},
                                                {"and", And},
                                                {"or", Or},
                                                {"xor", Xor}});
    Instruction instruction = collective(kind, has("pred") ? 1 : 32);
    scope_.addSource(instruction,
                     name == "vote" ? Operation::Operand{operand(1), 1} : typed(operand(1)));
    return withMask(instruction, 2);
  }

  Instruction spaceTest() {
    const Space space = choice<Space>({{"global", Space::Global},
                                       {"shared", Space::Shared},
                                       {"local", Space::Local},
                                       {"const", Space::Constant}});
    Instruction instruction = result({.op = Op::IsInSpace, .space = space}, 0, 1);
    scope_.addSource(instruction, {operand(1), 64});
    return instruction;
  }

  const ptx::Statement& statement_;
  FunctionScope& scope_;
  ModuleScope& module_;
};

}  // namespace

Instruction decode(const ptx::Statement& statement, FunctionScope& scope, ModuleScope& module) {
  return Decoder(statement, scope, module).decode();
}

}  // namespace ws::emulator
