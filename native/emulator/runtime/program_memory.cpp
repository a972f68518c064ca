#include "emulator/runtime/program_memory.h"

#include <cstring>

#include "core/error.h"

namespace ws::runtime {
namespace {

// The largest page of any system.
constexpr int64_t kPageBytes = 64 << 10;
constexpr size_t kMostGaps = 4096;

void require(bool holds) {
  if (!holds) throw Error(Fault::Internal, "A range lies outside the program's memory");
}

Range rowOf(const Rows& rows, const ProgramBuffer& buffer, int64_t row, int64_t width) {
  const int64_t begin = rows.offset + row * rows.pitch;
  require(begin >= 0 && width >= 0 && begin <= buffer.bytes - width);
  return {begin, begin + width};
}

}  // namespace

const ProgramBuffer& ProgramMemory::at(uint64_t address) const {
  const auto found = buffers_.find(address);
  require(found != buffers_.end());
  return found->second;
}

void ProgramMemory::allocate(const BufferPlace& place) {
  require(place.offset >= 0 && place.bytes >= 0 &&
          place.offset <= SharedArena::kBytes - place.bytes);
  auto written = place.startsUnwritten ? std::make_unique<WrittenBytes>(place.bytes) : nullptr;
  buffers_[place.address] = {place, arena_.data() + place.offset, std::move(written)};
}

void ProgramMemory::release(uint64_t address) {
  const ProgramBuffer& buffer = at(address);
  arena_.discard(buffer.offset, ceilDiv(buffer.bytes, kPageBytes) * kPageBytes);
  buffers_.erase(address);
}

std::vector<Gap> ProgramMemory::transfer(const Transfer& order) {
  const ProgramBuffer* to = order.to ? &at(order.to->buffer) : nullptr;
  const ProgramBuffer* from = order.from ? &at(order.from->buffer) : nullptr;
  std::vector<Gap> gaps;
  for (int64_t row = 0; row < order.rows; ++row) {
    const Range source = from ? rowOf(*order.from, *from, row, order.width) : Range{0, 0};
    int64_t begin = from && from->written ? from->written->firstMissing(source) : source.end;
    const bool isWhole = begin == source.end;
    while (begin < source.end && gaps.size() < kMostGaps) {
      const int64_t end = from->written->firstWritten({begin, source.end});
      gaps.push_back({row, {begin - source.begin, end - source.begin}});
      begin = from->written->firstMissing({end, source.end});
    }
    if (!to) continue;

    const Range target = rowOf(*order.to, *to, row, order.width);
    const auto width = static_cast<size_t>(order.width);
    if (from) std::memmove(to->data + target.begin, from->data + source.begin, width);
    if (order.fill) std::memset(to->data + target.begin, *order.fill, width);
    if (!to->written) continue;
    if (isWhole) to->written->setAll(target);
    for (int64_t i = 0; !isWhole && i < order.width; ++i)
      to->written->set(target.begin + i, from->written->has(source.begin + i));
  }
  return gaps;
}

}  // namespace ws::runtime
