// Whether an earlier access is certain to come before what a thread does now, on any GPU. It is if
//
// - the same thread made it;
// - a thread of the same block made it, and a barrier lies between;
// - a lane of the same warp made it, and __syncwarp() has linked the two since; or
// - it was followed by a fence and then a signal (an atomic or a volatile store), and this thread
//   has since listened (by an atomic or a polling load), or synchronised with one that has.
//
// The last rule does not ask whether the signal and the listening were at one address. So it can
// miss a race in a kernel that waits on the wrong flag, but it raises no false alarm.
//
// PTX's memory model also wants a fence after the listening. NVIDIA's own last-block-done example
// has none, and works, since no cache can hold an old copy of a word that was never read. So that
// fence is asked for only where an old copy can exist: see mayMiss().
#pragma once

#include <unordered_map>

#include "emulator/machine/observer.h"

namespace ws::emulator {

// Counts synchronisations. 0 is never.
using Time = uint32_t;

// An access, as the word that it touched remembers it.
struct Stamp {
  enum class Kind : uint8_t { Read, VolatileRead, Poll, Atomic, Write, VolatileWrite };

  Time time = 0;
  uint32_t ordinal = 0;
  uint16_t thread = 0;
  PlaceId place = 0;
  ContextId context = 0;
  Kind kind = Kind::Read;
  // A bit for each byte of the word.
  uint8_t bytes : 4 = 0;
  // Of a write to global memory: a cache may hold the value from before it.
  uint8_t followsRead : 1 = 0;
  // Of a write to part of a word: the writes to its other bytes are kept beside it.
  uint8_t hasNeighbours : 1 = 0;
  // Of a volatile write to global memory: no thread has waited on the word, so it is data and no
  // flag.
  uint8_t isUnheard : 1 = 0;

  bool isWrite() const { return kind >= Kind::Write; }
  bool isSignal() const { return kind > Kind::VolatileRead && kind != Kind::Write; }
};

// Blocks that run on one core in turns share one of these.
struct Timeline {
  // What one signal has made known: the accesses from before a fence that its thread knew of.
  struct Release {
    Time signalled, blockFence, deviceFence, barrier, warpSync;
    uint16_t thread;
  };

  Time now = 1;
  // By the ordinal of their block.
  std::unordered_map<uint32_t, std::vector<Release>> releases;
};

class Ordering {
 public:
  Ordering(Timeline& timeline, int threads) : timeline_(timeline), threads_(threads) {}

  Time now() const { return timeline_.now; }
  // For shared memory, whose stamps may be left from earlier blocks.
  bool isBeforeBarrier(const Stamp& earlier) const { return earlier.time < barrier_; }

  bool precedes(const Stamp& earlier, int thread) const {
    if (earlier.time == 0) return true;
    if (earlier.ordinal == ordinal_ && (earlier.time < barrier_ || earlier.thread == thread))
      return true;
    return hasLinks_ && isLinked(earlier, thread);
  }

  // If so, and the two are not in order, a fence before the signal is likely to be missing.
  bool hasListenedSince(const Stamp& earlier, int thread) const {
    return hasLinks_ && std::max(links_[thread].listened, allListened_) > earlier.time;
  }
  // Whether its SM's cache may not have heard of this write.
  bool mayMiss(const Stamp& write) const {
    return write.followsRead && write.ordinal != ordinal_ && acquired_ <= write.time;
  }

  void startBlock(uint32_t ordinal, bool keepsReleases);
  void barrier();
  void exchange(const Exchange& event);
  void fence(Scope scope);
  void acquire() { acquired_ = tick(); }
  void signal(const Step& step);
  void listen(const Step& step);

 private:
  struct Links {
    Time listened = 0, signalled = 0, warpSync = 0;
    // For each lane of its warp: accesses before this time come before the thread's.
    std::array<Time, kLanes> syncedWith{};
  };

  Time tick();
  Links& linksOf(int thread);
  bool isLinked(const Stamp& earlier, int thread) const;

  Timeline& timeline_;
  const int threads_;
  uint32_t ordinal_ = 0;
  Time barrier_ = 0, blockFence_ = 0, deviceFence_ = 0, acquired_ = 0;
  // When a thread of the block last listened: at all, and before the last barrier.
  Time anyListened_ = 0, allListened_ = 0;
  // Most kernels have barriers alone, and never pay for these.
  bool hasLinks_ = false;
  std::vector<Links> links_;
};

}  // namespace ws::emulator
