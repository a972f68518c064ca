// A race is two accesses to one byte by different threads, of which at least one changes it, and
// which nothing orders (see ordering.h). Signals do not race with each other: atomics, polling
// loads, and a volatile store beside either. Nor does a volatile load with an atomic.
//
// Each word remembers the last write to each of its bytes, and two of the reads or atomics since.
// So this can miss a race with a third reader whom __syncwarp() or a flag sets apart from those
// two. Past the first 4 MiB of a buffer, a word remembers only the last of its bytes to be written.
#pragma once

#include "emulator/analyses/ordering.h"
#include "emulator/machine/block.h"

namespace ws::emulator {

using Readers = std::array<Stamp, 2>;
// The last writes to those bytes of a word that its latest write has left alone.
using Neighbours = std::array<Stamp, 3>;

// What all blocks of a launch know of global memory.
struct GlobalStamps {
  explicit GlobalStamps(const Device& device);

  // For each region. `latest` is a word's last write, and until then its first reader. So where
  // each thread keeps to its own cells, `readers` takes no room.
  std::vector<Paged<Stamp>> latest;
  std::vector<Paged<Readers>> readers;
  std::vector<Paged<Neighbours>> neighbours;
  // For blocks that run in order.
  Timeline timeline;
};

class RaceDetector : public Observer {
 public:
  RaceDetector(Block& block, GlobalStamps& global);

  void startBlock() override;
  void access(const MemoryEvent& event) override;
  void exchange(const Exchange& event) override { ordering_.exchange(event); }
  void fence(const Step& step) override;
  void barrier() override;

 private:
  // One warp's read, which has not been stamped on its words.
  struct PendingRead {
    Stamp stamp;
    Mask lanes;
    int bytes;
    std::array<uint32_t, kLanes> offsets;
  };

  // Between two barriers most shared arrays are only read, or only written. So reads are just
  // listed until a write comes, and at a barrier the list is dropped.
  struct SharedStamps {
    std::vector<Stamp> writes;
    std::vector<Readers> readers;
    // Empty until part of a word is written.
    std::vector<Neighbours> neighbours;
    bool isChanged = false;
    std::vector<PendingRead> pending;
  };

  void accessGlobal(const MemoryEvent& event, Stamp stamp);
  void stampGlobal(Stamp stamp, Stamp& latest, Paged<Readers>& readers, int64_t word) const;
  void accessShared(const MemoryEvent& event, Stamp stamp);
  void stampPending(SharedStamps& stamps);
  void check(const MemoryEvent& event, int lane, const Stamp& stamp, const Stamp& earlier);
  void report(const MemoryEvent& event, int lane, FaultKind kind, const Stamp& earlier,
              const char* detail = "");
  void remember(const Stamp& stamp, Readers& readers, bool inShared) const;
  void forgetSinceBarrier();

  Block& block_;
  GlobalStamps& global_;
  Timeline ownTimeline_;
  Ordering ordering_;
  std::vector<SharedStamps> shared_;
  std::vector<size_t> sharedRegions_;
};

}  // namespace ws::emulator
