// Pageable memory has to pass through a pinned buffer, and one thread cannot fill that as fast as
// the bus empties it. So several threads do, each in a lane with its own stream and two slots:
// while the copy engine moves one slot, the thread works on the other.
//
// Cost: every byte is still copied twice, but the two copies overlap.
#include <atomic>
#include <cstring>

#include "experiments/transfer/copy_run.h"
#include "harness/cuda/handles.h"
#include "harness/settings.h"
#include "harness/thread_pool.h"

namespace ws::transfer {
namespace {

// Below this, starting a chunk costs more than overlapping it saves.
constexpr int64_t kSmallestChunk = int64_t{256} << 10;

struct Slot {
  Allocation pinned = allocate(Place::Pinned, kSlotBytes);
  gpu::Event moved = gpu::makeEvent();
};

struct Lane {
  gpu::Stream stream = gpu::makeStream();
  Slot slots[kSlotsPerLane];
};

struct Staging {
  std::vector<Lane> lanes{static_cast<size_t>(std::min(settings().threads, kMostLanes))};
};

// Hands out a buffer's chunks to whichever lane asks next.
class Chunks {
 public:
  Chunks(int64_t bytes, int64_t chunkBytes) : bytes_(bytes), chunkBytes_(chunkBytes) {}

  // Empty once there are none left.
  Range take() {
    const int64_t begin = std::min(next_.fetch_add(chunkBytes_), bytes_);
    return {begin, std::min(begin + chunkBytes_, bytes_)};
  }

 private:
  const int64_t bytes_;
  const int64_t chunkBytes_;
  std::atomic<int64_t> next_{0};
};

void upload(Lane& lane, Chunks& chunks, std::byte* device, const std::byte* host) {
  int turn = 0;
  for (Range chunk = chunks.take(); chunk.size() > 0; chunk = chunks.take()) {
    Slot& slot = lane.slots[turn++ % kSlotsPerLane];
    const auto bytes = static_cast<size_t>(chunk.size());
    WS_CUDA(cudaEventSynchronize(slot.moved.get()));
    std::memcpy(slot.pinned.get(), host + chunk.begin, bytes);
    WS_CUDA(cudaMemcpyAsync(device + chunk.begin, slot.pinned.get(), bytes, cudaMemcpyHostToDevice,
                            lane.stream.get()));
    WS_CUDA(cudaEventRecord(slot.moved.get(), lane.stream.get()));
  }
  WS_CUDA(cudaStreamSynchronize(lane.stream.get()));
}

void download(Lane& lane, Chunks& chunks, std::byte* host, const std::byte* device) {
  const auto request = [&](int turn) {
    Slot& slot = lane.slots[turn % kSlotsPerLane];
    const Range chunk = chunks.take();
    if (chunk.size() == 0) return chunk;
    WS_CUDA(cudaMemcpyAsync(slot.pinned.get(), device + chunk.begin,
                            static_cast<size_t>(chunk.size()), cudaMemcpyDeviceToHost,
                            lane.stream.get()));
    WS_CUDA(cudaEventRecord(slot.moved.get(), lane.stream.get()));
    return chunk;
  };
  Range chunk = request(0);
  for (int turn = 0; chunk.size() > 0; ++turn) {
    const Range next = request(turn + 1);
    const Slot& slot = lane.slots[turn % kSlotsPerLane];
    WS_CUDA(cudaEventSynchronize(slot.moved.get()));
    std::memcpy(host + chunk.begin, slot.pinned.get(), static_cast<size_t>(chunk.size()));
    chunk = next;
  }
}

class StagedCopy : public CopyRun {
  using CopyRun::CopyRun;

  void copy(std::byte* to, const std::byte* from, int64_t bytes) override {
    // Less than two chunks leave nothing to overlap, and the driver's own staging starts sooner.
    if (bytes < 2 * kSmallestChunk) {
      WS_CUDA(cudaMemcpyAsync(to, from, static_cast<size_t>(bytes), direction_, gpu::stream()));
      return;
    }
    std::vector<Lane>& lanes = gpu::perDevice<Staging>().lanes;
    const auto laneCount = static_cast<int64_t>(lanes.size());
    const int64_t chunkBytes =
        std::clamp(ceilDiv(bytes, laneCount * kSlotsPerLane), kSmallestChunk, kSlotBytes);
    Chunks chunks(bytes, chunkBytes);
    const auto move = direction_ == cudaMemcpyHostToDevice ? upload : download;

    parallelFor(std::min(laneCount, ceilDiv(bytes, chunkBytes)), [&](int64_t lane) {
      WS_CUDA(cudaSetDevice(gpu::ordinal()));  // Each thread has its own current device.
      move(lanes[static_cast<size_t>(lane)], chunks, to, from);
    });
  }
};

const Registered kVariant = copyVariant<StagedCopy>("tuned");

}  // namespace
}  // namespace ws::transfer
