// Unwritten bits in stacks, shared memory and global memory.
#include <algorithm>

#include "emulator/analyses/unwritten.h"

namespace ws::emulator {
namespace {

constexpr std::byte kAllBits{0xFF};

int64_t bytesWithBits(uint64_t bits) {
  int64_t count = 0;
  for (; bits != 0; bits >>= 8) count += (bits & 0xFF) != 0;
  return count;
}

}  // namespace

GlobalWritten::GlobalWritten(const Device& device) {
  for (const Region& region : device.regions) {
    bytes.push_back(region.lasting.written);
    const bool isVariable = region.isWritableGlobal() && region.use == Buffer::Use::Scratch;
    if (bytes.back() || !(region.startsUnwritten || isVariable)) continue;
    const int64_t words = region.bytes / 4 + 1;
    bytes.back() = reinterpret_cast<uint8_t*>(own_.emplace_back(words).data());
    if (!region.startsUnwritten) std::fill_n(bytes.back(), words, uint8_t{0xF});
  }
}

void UnwrittenTracker::startBlock() {
  if (!block_.isAnalysed()) return;
  origins_.resize(kNotYetRead + 1);
  originIds_.clear();
  declarationIds_.clear();
  for (const Region& region : block_.regions()) {
    if (region.space != Space::Shared) continue;
    Memory& memory = shared_[region.index];
    memory.bits.assign(region.bytes, kAllBits);
    memory.origins.assign(region.bytes / 4 + 1, kWritten);
    memory.unwrittenBytes = region.bytes;
  }
}

// Only the source's own variables start unwritten. A builtin's result is never written here.
void UnwrittenTracker::enterStack(const Warp& warp, const Frame& frame) {
  Memory& stack = stacks_[warp.index];
  if (stack.laneBytes != warp.stackBytes) {
    stack.bits = withWiderLanes(stack.bits, stack.laneBytes, warp.stackBytes);
    stack.origins = withWiderLanes(stack.origins, stack.laneBytes / 4, warp.stackBytes / 4);
    stack.laneBytes = warp.stackBytes;
  }
  const int64_t bytes = frame.stackEnd - frame.stackStart;
  const int64_t ofCalls = block_.device.program.functions[frame.function].callBytes;
  forLanes(bytes > 0 ? frame.lanes : 0, [&](int lane) {
    const int64_t start = lane * stack.laneBytes + frame.stackStart;
    std::fill_n(std::fill_n(stack.bits.begin() + start, ofCalls, std::byte{0}), bytes - ofCalls,
                kAllBits);
    std::fill_n(stack.origins.begin() + start / 4, (bytes + 3) / 4, kWritten);
  });
}

void UnwrittenTracker::access(const MemoryEvent& event) {
  const Space space = event.region.space;
  if (event.region.isWritableGlobal() && !accessWholeWords(event)) return accessGlobal(event);
  if (space != Space::Shared && space != Space::Local) return;
  Memory& memory = space == Space::Shared ? shared_[event.region.index] : stacks_[event.warp.index];
  event.access == Access::Load ? load(event, memory) : store(event, memory);
}

UnwrittenTracker::OriginId UnwrittenTracker::originOfLoad(const MemoryEvent& event, int lane) {
  return originAt(event, [&] {
    Fault fault{FaultKind::Unwritten,
                block_.actorOf(event, lane, event.access),
                {},
                event.locationOf(lane),
                "",
                1,
                {}};
    if (event.region.space == Space::Shared && block_.earlyExit())
      fault.leftAt = block_.device.program.places[*block_.earlyExit()];
    return fault;
  });
}

void UnwrittenTracker::load(const MemoryEvent& event, Memory& memory) {
  if (event.region.space == Space::Shared && memory.unwrittenBytes == 0) return;
  const Instruction& instruction = event.instruction;
  const LaneMemory lanes{memory.bits.data(), memory.laneBytes, event.offsets};
  for (int i = 0; i < instruction.results; ++i) {
    LaneValues bits;
    OriginId origin = kWritten;
    forLanes(event.lanes, [&](int lane) {
      const std::byte* at = lanes.of(lane) + i * instruction.elementBytes;
      const uint64_t found = readBits(at, instruction.elementBytes, instruction.isSigned);
      setLane(&bits, instruction.isWide(i), lane, found);
      if (found == 0 || origin != kWritten) return;
      // A copy keeps the origin of what was stored.
      origin = memory.origins[(at - memory.bits.data() + std::countr_zero(found) / 8) / 4];
      if (origin == kWritten) origin = originOfLoad(event, lane);
    });
    if (origin != kWritten) setResult(event, i, bits, origin);
  }
}

void UnwrittenTracker::store(const MemoryEvent& event, Memory& memory) {
  const Instruction& instruction = event.instruction;
  const int bytes = instruction.elementBytes;
  const bool isAtomic = event.access == Access::Atomic;
  const int first = instruction.results + 1, end = isAtomic ? first + 1 : instruction.operands();
  const LaneMemory lanes{memory.bits.data(), memory.laneBytes, event.offsets};
  LaneValues oldBits{};
  OriginId oldOrigin = kWritten;
  for (int i = first; i < end; ++i) {
    const bool isWritten = originOf(event, i) == kWritten;
    if (isWritten && event.region.space == Space::Shared && memory.unwrittenBytes == 0) continue;
    forLanes(event.lanes, [&](int lane) {
      std::byte* at = lanes.of(lane) + (i - first) * bytes;
      OriginId* origins = &memory.origins[(at - memory.bits.data()) / 4];
      const uint64_t old = readBits(at, bytes);
      uint64_t bits = isWritten ? 0 : bitsOf(event, i, lane);
      OriginId origin = bits != 0 ? originOfRead(event, instruction.slots[i]) : kWritten;
      if (isAtomic && old != 0) {
        oldOrigin = *origins != kWritten ? *origins : originOfLoad(event, lane);
        setLane(&oldBits, bytes == 8, lane, old);
        if (instruction.atomic[1].readsOld) bits = old, origin = oldOrigin;
      }
      writeBits(at, bytes, bits);
      memory.unwrittenBytes += bytesWithBits(bits) - bytesWithBits(old);
      if (bits != 0) std::fill_n(origins, (bytes + 3) / 4, origin);
    });
  }
  if (isAtomic && instruction.results > 0) setResult(event, 0, oldBits, oldOrigin);
}

// The usual access to global memory: written values go to whole words, or come from them. Returns
// false, having done nothing, for any other.
bool UnwrittenTracker::accessWholeWords(const MemoryEvent& event) {
  const Instruction& instruction = event.instruction;
  if (event.access == Access::Atomic || event.bytes < 4) return false;
  for (int i = instruction.results + 1; i < instruction.operands(); ++i) {
    if (originOf(event, i) != kWritten) return false;
  }
  uint8_t* written = global_.bytes[event.region.index];
  if (!written) return true;
  const bool isStore = event.access == Access::Store;
  bool isAllWritten = true;
  forLanes(event.lanes, [&](int lane) {
    forWords(event.offsets[lane], event.bytes, [&](int64_t word, uint8_t bytes) {
      if (isStore) return void(written[word] = bytes);
      isAllWritten &= written[word] == bytes;
    });
  });
  return isAllWritten;
}

// Global memory knows only which bytes are written. Blocks that are not analysed keep that up too.
void UnwrittenTracker::accessGlobal(const MemoryEvent& event) {
  const Instruction& instruction = event.instruction;
  const Region& region = event.region;
  uint8_t* written = global_.bytes[region.index];
  const int bytes = instruction.elementBytes;
  const bool isResult = region.use != Buffer::Use::Scratch;
  const auto unwrittenAt = [&](int64_t offset) {
    uint64_t bits = 0;
    for (int64_t byte = offset; byte < offset + bytes; ++byte) {
      if (!(written[byte / 4] >> byte % 4 & 1)) bits |= uint64_t{0xFF} << 8 * (byte - offset);
    }
    return bits;
  };

  // Where an atomic has read what was unwritten, the cell stays so.
  Mask stillUnwritten = 0;
  const bool isAtomic = event.access == Access::Atomic;
  const int reads = isAtomic ? 1 : instruction.results;
  std::array<LaneValues, 4> readBits;
  std::array<OriginId, 4> readOrigins{};
  for (int i = 0; i < reads && written; ++i) {
    forLanes(event.lanes, [&](int lane) {
      const uint64_t bits = unwrittenAt(event.offsets[lane] + i * bytes);
      setLane(&readBits[i], instruction.results > 0 && instruction.isWide(i), lane, bits);
      if (bits == 0) return;
      missesReadOfOutput |= isResult && !block_.isAnalysed();
      if (isAtomic && instruction.atomic[0].readsOld) stillUnwritten |= laneBit(lane);
      if (readOrigins[i] == kWritten && block_.isAnalysed())
        readOrigins[i] = originOfLoad(event, lane);
    });
  }
  if (isResult && block_.isAnalysed()) report(event, stillUnwritten, readOrigins[0], "output");

  for (int i = instruction.results + 1; i < instruction.operands(); ++i) {
    const bool combines = isAtomic && instruction.atomic[0].readsOld;
    // A program's output is judged when the host gets its unwritten bytes, and a total has none.
    const bool isOutput = isResult && !(combines && region.lasting.written);
    if ((isResult || combines) && originOf(event, i) != kWritten)
      checkSlot(event, instruction.slots[i], instruction.bits[i], isOutput ? "output" : "total");
    // An atomic that shares its cell with other cores changes nothing here.
    if (!written || combines) continue;
    forLanes(event.lanes, [&](int lane) {
      const int64_t offset = event.offsets[lane] + (i - instruction.results - 1) * bytes;
      uint64_t bits = isResult && !region.lasting.written ? 0 : bitsOf(event, i, lane);
      forWords(offset, bytes, [&](int64_t word, uint8_t bytesOfWord) {
        uint8_t& known = written[word];
        known |= bytesOfWord;
        for (int byte = 0; byte < 4 && bits != 0; ++byte) {
          if (!(bytesOfWord >> byte & 1)) continue;
          if (bits & 0xFF) known &= static_cast<uint8_t>(~(1 << byte));
          bits >>= 8;
        }
      });
    });
  }
  for (int i = 0; i < instruction.results && block_.isAnalysed(); ++i) {
    if (readOrigins[i] != kWritten) {
      setResult(event, i, readBits[i], readOrigins[i]);
    } else if (isAtomic) {
      clearResults(event);
    }
  }
}

}  // namespace ws::emulator
