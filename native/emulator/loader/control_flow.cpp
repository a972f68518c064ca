#include "emulator/loader/control_flow.h"

#include <algorithm>
#include <map>

#include "core/error.h"

namespace ws::emulator {
namespace {

constexpr size_t kDeepestLoop = 64;

std::vector<int> reversePostorder(const std::vector<BasicBlock>& blocks) {
  std::vector<int> order;
  std::vector<bool> seen(blocks.size());
  std::vector<std::pair<int, std::vector<int>>> stack{{0, blocks[0].successors()}};
  for (seen[0] = true; !stack.empty();) {
    auto& [block, left] = stack.back();
    if (left.empty()) {
      order.push_back(block);
      stack.pop_back();
      continue;
    }
    const int next = left.back();
    left.pop_back();
    if (!seen[next]) stack.emplace_back(next, blocks[next].successors());
    seen[next] = true;
  }
  std::reverse(order.begin(), order.end());
  return order;
}

Instruction jump(PlaceId place, int label) {
  return {.op = Op::Branch,
          .target = static_cast<uint32_t>(label),
          .isSynthetic = true,
          .place = place};
}

}  // namespace

std::vector<int> BasicBlock::successors() const {
  std::vector<int> found;
  if (next >= 0) found.push_back(next);
  if (!instructions.empty() && instructions.back().op == Op::Branch)
    found.push_back(static_cast<int>(instructions.back().target));
  return found;
}

void ControlFlow::findLoops() {
  order = reversePostorder(blocks);
  std::vector<int> rank(blocks.size());
  std::vector<std::vector<int>> predecessors(blocks.size());
  for (size_t i = 0; i < order.size(); ++i) {
    rank[order[i]] = static_cast<int>(i);
    for (const int next : blocks[order[i]].successors()) predecessors[next].push_back(order[i]);
  }

  // A block's key is the ranks of the headers around it, and then its own.
  std::vector<std::vector<int>> keys(blocks.size());
  for (const int header : order) {
    Loop loop{header, {}};
    for (std::vector<int> left = predecessors[header]; !left.empty();) {
      const int block = left.back();
      left.pop_back();
      std::vector<int>& key = keys[block];
      if (rank[block] < rank[header] || (!key.empty() && key.back() == rank[header])) continue;
      if (key.size() == kDeepestLoop)
        throw Error(ws::Fault::Unavailable, "Loops are nested too deeply");
      key.push_back(rank[header]);
      loop.blocks.push_back(block);
      left.insert(left.end(), predecessors[block].begin(), predecessors[block].end());
    }
    if (!loop.blocks.empty()) loops.push_back(std::move(loop));
  }
  for (const int block : order) keys[block].push_back(rank[block]);
  std::sort(order.begin(), order.end(), [&](int a, int b) { return keys[a] < keys[b]; });
}

// Labels are the blocks, and after them the end of each loop, where all its back edges meet.
void ControlFlow::appendTo(std::vector<Instruction>& program) const {
  std::vector<int> position(blocks.size());
  for (size_t i = 0; i < order.size(); ++i) position[order[i]] = static_cast<int>(i);
  std::map<int, int> endOfLoop;
  std::map<int, std::vector<size_t>> loopsEndingAt;
  for (size_t i = loops.size(); i-- > 0;) {
    int last = position[loops[i].header];
    for (const int block : loops[i].blocks) last = std::max(last, position[block]);
    endOfLoop[loops[i].header] = static_cast<int>(blocks.size() + i);
    loopsEndingAt[last].push_back(i);
  }

  const size_t first = program.size();
  std::vector<uint32_t> labels(blocks.size() + loops.size());
  std::vector<PlaceId> loopPlaces(labels.size());
  const auto define = [&](int label) {
    // A jump to the very next instruction is none.
    const bool follows = program.size() > first && program.back().op == Op::Branch &&
                         program.back().isSynthetic && program.back().target == uint32_t(label);
    if (follows) program.pop_back();
    labels[label] = static_cast<uint32_t>(program.size());
  };
  PlaceId place = 0;
  for (const int block : order) {
    define(block);
    const auto& [instructions, next] = blocks[block];
    if (!instructions.empty()) place = instructions.back().place;
    const auto labelOf = [&](int to) {
      const int label = position[to] <= position[block] && endOfLoop.count(to) ? endOfLoop[to] : to;
      loopPlaces[label] = place;
      return label;
    };
    program.insert(program.end(), instructions.begin(), instructions.end());
    if (!instructions.empty() && instructions.back().op == Op::Branch)
      program.back().target = labelOf(static_cast<int>(program.back().target));
    if (next >= 0) program.push_back(jump(place, labelOf(next)));
    for (const size_t i : loopsEndingAt[position[block]]) {
      const int end = endOfLoop[loops[i].header];
      define(end);
      program.push_back(jump(loopPlaces[end], loops[i].header));
      program.back().polls = loops[i].polls;
    }
  }
  for (size_t i = first; i < program.size(); ++i) {
    if (program[i].op == Op::Branch) program[i].target = labels[program[i].target];
  }
}

}  // namespace ws::emulator
