#include "emulator/runtime/buffer_journal.h"

#include <algorithm>

#include "emulator/instructions/operation.h"

namespace ws::runtime {
namespace {

template <class Beats>
void improve(std::atomic<int64_t>& best, int64_t value, Beats beats) {
  int64_t held = best.load(std::memory_order_relaxed);
  while (beats(value, held) &&
         !best.compare_exchange_weak(held, value, std::memory_order_relaxed)) {
  }
}

}  // namespace

void BufferJournal::beforeAccess(emulator::Access access, const int64_t* offsets, int bytes) {
  Reach& reach = reaches_[static_cast<size_t>(access)];
  // Most accesses lie within what is known. The sign bit tells of one that does not.
  const int64_t begin = reach.begin.load(std::memory_order_relaxed);
  const int64_t last = reach.end.load(std::memory_order_relaxed) - bytes;
  int64_t outside = 0, differing = 0;
  for (int lane = 0; lane < emulator::kLanes; ++lane) {
    outside |= (offsets[lane] - begin) | (last - offsets[lane]);
    differing |= offsets[lane] ^ offsets[0];
  }
  if (outside < 0) {
    const auto [low, high] = std::minmax_element(offsets, offsets + emulator::kLanes);
    improve(reach.begin, *low, std::less());
    improve(reach.end, *high + bytes, std::greater());
  }
  improve(narrowest_, bytes, std::less());
  if (access == emulator::Access::Load) return;

  // An aligned access never lies across two chunks.
  for (int lane = 0; lane < (differing < kChunkBytes ? 1 : emulator::kLanes); ++lane) {
    const int64_t chunk = offsets[lane] / kChunkBytes;
    if (!isSaved_[chunk].load(std::memory_order_acquire)) save(chunk);
  }
}

void BufferJournal::save(int64_t chunk) {
  const std::lock_guard lock(saving_);
  if (isSaved_[chunk]) return;
  const int64_t begin = chunk * kChunkBytes, end = std::min(begin + kChunkBytes, bytes_);
  Saved saved{begin, {data_ + begin, data_ + end}, {}};
  if (written_)
    saved.written.assign(written_->words() + begin / 4, written_->words() + (end + 3) / 4);
  saved_.push_back(std::move(saved));
  isSaved_[chunk].store(true, std::memory_order_release);
}

void BufferJournal::undo() {
  for (const auto& [offset, data, written] : saved_) {
    std::copy(data.begin(), data.end(), data_ + offset);
    if (written_) std::copy(written.begin(), written.end(), written_->words() + offset / 4);
  }
  for (Reach& reach : reaches_) reach.begin = kNoAccess, reach.end = 0;
}

std::optional<Range> BufferJournal::reachOf(emulator::Access access) const {
  const Reach& reach = reaches_[static_cast<size_t>(access)];
  if (reach.end == 0) return std::nullopt;
  return Range{reach.begin, reach.end};
}

}  // namespace ws::runtime
