#include "emulator/machine/shortcuts.h"

#include <algorithm>

namespace ws::emulator {
namespace {

using Kind = Shortcut::Kind;

Kind kindOf(const Instruction& instruction, bool isAnalysed) {
  if (instruction.op == Op::Branch) {
    if (isAnalysed || instruction.polls) return Kind::None;
    if (instruction.guard == kNoSlot) return Kind::Jump;
    return instruction.guardNegated ? Kind::BranchUnless : Kind::BranchIf;
  }
  if (instruction.guard != kNoSlot) return Kind::None;
  if (instruction.dividesIntegers && isAnalysed) return Kind::None;
  if (instruction.computeInPlace) return Kind::Calculate;
  const bool fillsOneRegister = instruction.op == Op::Load && instruction.results == 1 &&
                                instruction.bits[0] == 8 * instruction.elementBytes;
  if (!fillsOneRegister || instruction.signal == Signal::Poll || instruction.fence != Scope::None)
    return Kind::None;
  return instruction.isWide(0) ? Kind::LoadWide : Kind::Load;
}

uint32_t offsetOf(Slot slot) { return static_cast<uint32_t>(slot * kSlotBytes); }

}  // namespace

std::vector<Shortcut> shortcutsOf(const Program& program, bool isAnalysed) {
  std::vector<Shortcut> all;
  all.reserve(program.instructions.size());
  for (const Instruction& instruction : program.instructions) {
    Shortcut& shortcut = all.emplace_back();
    shortcut.kind = kindOf(instruction, isAnalysed);
    if (shortcut.kind == Kind::Calculate) shortcut.compute = instruction.computeInPlace;
    for (size_t i = 0; i < shortcut.operands.size(); ++i)
      shortcut.operands[i] = offsetOf(instruction.slots[i]);
    if (instruction.guard != kNoSlot) shortcut.operands[0] = offsetOf(instruction.guard);
    if (!instruction.isSynthetic) shortcut.place = instruction.place;
    shortcut.target = instruction.target;
  }
  return all;
}

void rememberRegion(Shortcut& shortcut, const Instruction& load, const Region& region,
                    const int64_t* offsets) {
  int64_t begin = 0, end = region.bytes;
  if (region.lasting.watcher) {
    // Rows mostly ascend. If not, the part is only smaller than it could be.
    begin = offsets[0];
    end = offsets[kLanes - 1] + load.elementBytes;
    const auto known = static_cast<int64_t>(shortcut.base + load.offset - region.start);
    if (known >= 0 && known < region.bytes) {
      begin = std::min(begin, known);
      end = std::max(end, known + static_cast<int64_t>(shortcut.bytes));
    }
  }
  shortcut.data = region.data + begin;
  shortcut.bytes = std::max<int64_t>(end - begin, 0);
  shortcut.base = region.start + begin - load.offset;
}

}  // namespace ws::emulator
