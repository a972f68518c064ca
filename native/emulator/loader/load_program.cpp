// From a module's statements to the instructions of one kernel, and of the functions that it needs.
#include <algorithm>
#include <set>

#include "core/error.h"
#include "emulator/emulation.h"
#include "emulator/loader/data_flow.h"
#include "emulator/loader/decode.h"
#include "emulator/machine/addresses.h"

namespace ws::emulator {
namespace {

class FunctionLoader {
 public:
  FunctionLoader(ModuleScope& module, const ptx::Function& source, Function& into)
      : module_(module), source_(source), function_(into), scope_(module, source, into) {}

  void load() {
    flow_.blocks.emplace_back();
    for (const ptx::Statement& statement : source_.body) {
      if (statement.opcode.empty()) labels_[statement.label] = newBlock();
    }
    for (const ptx::Statement& statement : source_.body) add(statement);
    push({.op = Op::Return, .isSynthetic = true});

    flow_.findLoops();
    findUsedResults(flow_, function_.slots);
    findPolling(flow_, function_.slots, module_.callsMayWait);
    function_.startUnwritten = readBeforeWritten(flow_, function_.slots, scope_.registers);
    function_.entry = static_cast<uint32_t>(module_.program.instructions.size());
    flow_.appendTo(module_.program.instructions);
  }

 private:
  int newBlock() {
    flow_.blocks.emplace_back();
    return static_cast<int>(flow_.blocks.size() - 1);
  }

  // Ends the block. Lanes go on to `next`, and statements to `following`.
  void endBlock(int next, int following) {
    flow_.blocks[current_].next = next;
    current_ = following;
  }

  void push(Instruction instruction) {
    instruction.place = place_;
    flow_.blocks[current_].instructions.push_back(instruction);
  }

  void add(const ptx::Statement& statement) {
    if (statement.opcode.empty()) {
      // A label that is defined twice must not take statements after its block's branch.
      int& block = labels_[statement.label];
      if (!defined_.insert(statement.label).second) block = newBlock();
      return endBlock(block, block);
    }
    // The compiler's own code belongs to the line before it.
    if (statement.place.line != 0) place_ = module_.placeOf(statement.place);
    scope_.before.clear();
    scope_.after.clear();
    try {
      if (statement.opcode[0] == "brx") return addSwitch(statement);
      statement.opcode[0] == "bra" ? addBranch(statement) : addInstruction(statement);
    } catch (const NotSupported&) {
      std::string name;
      for (const std::string& part : statement.opcode) name += (name.empty() ? "" : ".") + part;
      push({.target = static_cast<uint32_t>(module_.program.unsupported.size())});
      module_.program.unsupported.push_back(name);
    }
  }

  void addBranch(const ptx::Statement& statement) {
    const auto label = labels_.find(statement.operands.empty() ? "" : statement.operands[0].name);
    if (label == labels_.end()) throw NotSupported{};
    if (!statement.guard) return endBlock(label->second, newBlock());
    Instruction branch{.op = Op::Branch, .target = static_cast<uint32_t>(label->second)};
    scope_.setGuard(branch, *statement.guard);
    push(branch);
    const int next = newBlock();
    endBlock(next, next);
  }

  // A table of labels becomes a test for each.
  void addSwitch(const ptx::Statement& statement) {
    if (statement.guard || statement.operands.size() != 2) throw NotSupported{};
    ptx::Operand matches, number;
    matches.name = kScratchPredicate;
    number.kind = ptx::Operand::Kind::Integer;
    for (const ptx::Operand& label : statement.operands[1].items) {
      add({{"setp", "eq", "u32"},
           {},
           {},
           {matches, statement.operands[0], number},
           statement.place});
      add({{"bra"}, {}, matches, {label}, statement.place});
      ++number.value;
    }
    add({{"trap"}, {}, {}, {}, statement.place});
  }

  void addInstruction(const ptx::Statement& statement) {
    Instruction instruction = decode(statement, scope_, module_);
    const Op op = instruction.op;
    const bool isStraight = op == Op::Calculate || op == Op::Load || op == Op::Store;
    std::optional<int> skipped;
    if (statement.guard && isStraight && scope_.after.empty()) {
      scope_.setGuard(instruction, *statement.guard);
    } else if (statement.guard) {
      // The lanes that it does not apply to branch round it.
      skipped = newBlock();
      Instruction branch{.op = Op::Branch, .target = static_cast<uint32_t>(*skipped)};
      scope_.setGuard(branch, *statement.guard);
      branch.guardNegated = !branch.guardNegated;
      push(branch);
      const int next = newBlock();
      endBlock(next, next);
    }
    for (const Instruction& each : scope_.before) push(each);
    push(instruction);
    for (const Instruction& each : scope_.after) push(each);
    if (op == Op::Return || op == Op::Exit || op == Op::Trap) endBlock(-1, newBlock());
    if (skipped) endBlock(*skipped, *skipped);
  }

  ModuleScope& module_;
  const ptx::Function& source_;
  Function& function_;
  FunctionScope scope_;
  ControlFlow flow_;
  std::map<std::string, int> labels_;
  std::set<std::string> defined_;
  int current_ = 0;
  PlaceId place_ = 0;
};

// Those whose address is taken, in the module's order.
std::vector<std::string> functionsPointedTo(const ptx::Module& module) {
  std::set<std::string> named;
  for (const ptx::Variable& variable : module.variables) {
    for (const auto& pointer : variable.pointers) named.insert(pointer.target);
  }
  for (const ptx::Function& function : module.functions) {
    for (const ptx::Statement& statement : function.body) {
      if (statement.operands.size() == 2 && statement.opcode[0] == "mov")
        named.insert(statement.operands[1].name);
    }
  }
  std::vector<std::string> names;
  for (const ptx::Function& function : module.functions) {
    if (!function.isKernel && named.contains(function.name)) names.push_back(function.name);
  }
  return names;
}

std::shared_ptr<const Program> load(const ptx::Module& source, const std::string& kernel,
                                    const Placements& placements,
                                    const std::vector<std::string>& firstFunctions) {
  auto program = std::make_shared<Program>();
  ModuleScope module(source, *program, placements);
  if (!module.functionNamed(kernel) || !module.needed[0]->isKernel || !module.needed[0]->hasBody)
    throw Error(ws::Fault::Unavailable, "The PTX has no kernel called " + kernel);
  program->mostThreads = module.needed[0]->mostThreads;
  for (const std::string& name : firstFunctions) module.functionNamed(name);

  for (size_t i = 0; i < module.needed.size(); ++i) {
    if (!module.needed[i]->hasBody) continue;
    // Loading it may add others to the list.
    Function function = program->functions[i];
    FunctionLoader(module, *module.needed[i], function).load();
    program->functions[i] = std::move(function);
  }
  return program;
}

}  // namespace

std::shared_ptr<const Program> loadProgram(std::string_view text, const std::string& kernel) {
  return load(ptx::parse(text), kernel, {}, {});
}

std::shared_ptr<const Program> loadProgram(const ptx::Module& module, const std::string& kernel,
                                           const Placements& placements) {
  return load(module, kernel, placements, functionsPointedTo(module));
}

std::optional<uint64_t> addressOfFunction(const ptx::Module& module, const std::string& name) {
  const std::vector<std::string> names = functionsPointedTo(module);
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) return std::nullopt;
  return startOf(kFunctionRegion) + 1 + (found - names.begin());
}

ProgramFacts factsOf(const Program& program) {
  const Function& kernel = program.functions[0];
  ProgramFacts facts{.localBytes = kernel.localBytes - kernel.callBytes,
                     .mostThreads = program.mostThreads};
  for (const Variable& variable : program.variables) {
    if (variable.space == Space::Shared) facts.sharedBytes += variable.bytes;
  }
  for (const Function& function : program.functions) {
    for (const Preset& preset : function.presets) {
      if (preset.kind == Preset::Kind::Thread || preset.kind == Preset::Kind::BlockIndex)
        facts.readsDimension[preset.value] = true;
    }
  }
  return facts;
}

}  // namespace ws::emulator
