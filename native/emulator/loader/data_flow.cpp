#include "emulator/loader/data_flow.h"

#include <algorithm>
#include <set>
#include <utility>

namespace ws::emulator {
namespace {

template <class Visit>
void forSources(const Instruction& instruction, Visit visit) {
  if (instruction.guard != kNoSlot) visit(instruction.guard);
  for (int i = instruction.results; i < instruction.operands(); ++i) visit(instruction.slots[i]);
}

bool writes(const Instruction& instruction, const std::vector<bool>& slots) {
  const auto first = instruction.slots.begin();
  return std::any_of(first, first + instruction.results, [&](Slot slot) { return slots[slot]; });
}

std::vector<Instruction*> instructionsOf(ControlFlow& flow, const std::vector<int>& blocks) {
  std::vector<Instruction*> all;
  for (const int block : blocks) {
    for (Instruction& instruction : flow.blocks[block].instructions) all.push_back(&instruction);
  }
  return all;
}

// Adds the sources of the instructions that `follows` accepts and that write one of `slots`.
template <class Follows>
void addOrigins(const std::vector<Instruction*>& instructions, std::vector<bool>& slots,
                Follows follows) {
  for (bool grown = true; std::exchange(grown, false);) {
    for (auto each = instructions.rbegin(); each != instructions.rend(); ++each) {
      if (!follows(**each) || !writes(**each, slots)) continue;
      forSources(**each, [&](Slot source) {
        grown |= !slots[source];
        slots[source] = true;
      });
    }
  }
}

// `old = *address` before a loop of compare-and-swaps is only a guess, which the loop checks.
void markGuesses(const std::vector<Instruction*>& all, Slot slots) {
  std::vector<bool> compared(slots);
  for (const Instruction* each : all) {
    if (each->isCompareAndSwap) compared[each->slots[each->results + 1]] = true;
  }
  addOrigins(all, compared, [](const Instruction& each) {
    return each.op == Op::Calculate && each.spread == Spread::Moves;
  });
  for (Instruction* each : all) {
    if (each->op == Op::Load && writes(*each, compared)) each->signal = Signal::Poll;
  }
}

}  // namespace

std::vector<Register> readBeforeWritten(const ControlFlow& flow, Slot slots,
                                        const std::vector<Register>& declared) {
  // For each register, the blocks that read it before they write it, and those that write it.
  std::vector<std::vector<int>> readers(slots), writers(slots);
  std::vector<std::vector<int>> predecessors(flow.blocks.size());
  for (const int block : flow.order) {
    for (const int next : flow.blocks[block].successors()) predecessors[next].push_back(block);
    for (const Instruction& instruction : flow.blocks[block].instructions) {
      forSources(instruction, [&](Slot slot) {
        if (writers[slot].empty() || writers[slot].back() != block) readers[slot].push_back(block);
      });
      for (int i = 0; i < instruction.results && instruction.guard == kNoSlot; ++i)
        writers[instruction.slots[i]].push_back(block);
    }
  }

  std::vector<Register> found;
  std::vector<Slot> closedFor(flow.blocks.size(), kNoSlot);
  for (const Register& candidate : declared) {
    for (const int block : writers[candidate.slot]) closedFor[block] = candidate.slot;
    std::vector<int> left = readers[candidate.slot];
    while (!left.empty() && left.back() != 0) {
      const int block = left.back();
      left.pop_back();
      for (const int before : predecessors[block]) {
        if (std::exchange(closedFor[before], candidate.slot) != candidate.slot)
          left.push_back(before);
      }
    }
    if (!left.empty()) found.push_back(candidate);
  }
  return found;
}

void findUsedResults(ControlFlow& flow, Slot slots) {
  const std::vector<Instruction*> all = instructionsOf(flow, flow.order);
  std::vector<bool> read(slots);
  for (const Instruction* each : all) forSources(*each, [&](Slot slot) { read[slot] = true; });
  for (Instruction* each : all) each->resultIsUsed = writes(*each, read);
}

void findPolling(ControlFlow& flow, Slot slots, bool callsMayWait) {
  const std::vector<Instruction*> all = instructionsOf(flow, flow.order);
  std::set<PlaceId> pollingPlaces;
  std::set<std::pair<Slot, int64_t>> polledAddresses;
  const auto addressOf = [](const Instruction* load) {
    return std::pair(load->slots[load->results], load->offset);
  };
  for (Loop& loop : flow.loops) {
    const std::vector<Instruction*> body = instructionsOf(flow, loop.blocks);
    std::vector<bool> deciding(slots);
    bool works = false;
    for (const Instruction* each : body) {
      if (each->op == Op::Branch) deciding[each->guard] = true;
      works |= each->op == Op::Store || each->op == Op::Barrier;
      loop.polls |= each->op == Op::Call && callsMayWait;
    }
    addOrigins(body, deciding, [](const Instruction& each) {
      return each.op == Op::Calculate || each.op == Op::Collective || each.op == Op::Barrier;
    });
    for (const Instruction* each : body) {
      const bool isVolatileLoad = each->op == Op::Load && each->signal != Signal::None;
      if (!(isVolatileLoad || each->op == Op::Atomic) || !writes(*each, deciding)) continue;
      loop.polls = true;
      if (!isVolatileLoad || works) continue;
      pollingPlaces.insert(each->place);
      polledAddresses.insert(addressOf(each));
    }
  }
  // By place, since the compiler copies a loop's first test to before it. By address, since a
  // source may do the same.
  for (Instruction* each : all) {
    if (each->op == Op::Load && each->signal == Signal::Volatile &&
        (pollingPlaces.count(each->place) || polledAddresses.count(addressOf(each))))
      each->signal = Signal::Poll;
  }
  markGuesses(all, slots);
}

}  // namespace ws::emulator
