// Pageable memory has to pass through a pinned buffer, and one thread cannot fill that as fast as
// the bus empties it. So the bytes go in chunks through a ring of pinned slots: while the copy
// engine moves one chunk, all cores share the next, a small piece each.
//
// Only one thread talks to the driver. Its calls take a lock, for which several would just queue.
//
// Cost: every byte is still copied twice, but the two copies overlap.
#include "gpu/cuda/staging.h"

#include <atomic>
#include <bit>
#include <cstring>
#include <thread>

#include "core/job.h"
#include "core/settings.h"
#include "core/simd/dispatch.h"
#include "core/thread_pool.h"
#include "gpu/cuda/device.h"
#include "gpu/cuda/handles.h"

namespace ws::gpu {

WS_SIMD_FUNCTION(void, copyPastCache, int32_t* to, const int32_t* from, int64_t cells)

namespace {

constexpr int kSlots = 16;
constexpr int64_t kSlotBytes = kStagingBytes / kSlots;
constexpr int64_t kPieceBytes = 32 << 10;
// Below this, starting a chunk costs more than overlapping it saves.
constexpr int64_t kSmallestChunk = 512 << 10;
// More would only compete for the memory.
constexpr int kMostThreads = 16;

struct Ring {
  Allocation pinned = ws::allocate(Place::Pinned, kStagingBytes);
  Event moved[kSlots];

  Ring() {
    for (Event& event : moved) event = makeEvent(cudaEventDisableTiming);
  }
};

// One buffer's way through the ring. Upwards, the cores fill a slot and the copy engine empties it.
// Downwards they change places.
class Passage {
 public:
  Passage(std::byte* to, const std::byte* from, int64_t bytes, cudaMemcpyKind direction)
      : to_(to),
        from_(from),
        bytes_(bytes),
        direction_(direction),
        chunkBytes_(
            std::clamp<int64_t>(std::bit_floor<uint64_t>(bytes / 4), kSmallestChunk, kSlotBytes)),
        chunks_(ceilDiv(bytes, chunkBytes_)),
        // An upload waits for a chunk only if another needs its slot.
        awaited_(upwards() ? chunks_ - kSlots : chunks_) {}

  // Every thread calls this, and one of them `drives`.
  void takePart(bool drives) try {
    if (drives) WS_CUDA(cudaSetDevice(ordinal()));  // Each thread has its own current device.
    const auto waitUntil = [&](auto ready) {
      while (!ready() && !failed_) {
        job::throwIfCancelled();
        drives ? drive() : std::this_thread::yield();
      }
      return !failed_;
    };
    for (int64_t first; (first = next_.fetch_add(kPieceBytes)) < bytes_;) {
      const int64_t chunk = first / chunkBytes_;
      if (!waitUntil([&] { return moved_ > (upwards() ? chunk - kSlots : chunk); })) return;
      copyPiece(chunk, first);
      if (drives) drive();
    }
    if (drives) waitUntil([&] { return started_ == chunks_ && moved_ >= awaited_; });
  } catch (...) {
    failed_ = true;
    throw;
  }

 private:
  bool upwards() const { return direction_ == cudaMemcpyHostToDevice; }
  std::byte* slotOf(int64_t chunk) const {
    return ring_.pinned.get() + chunk % kSlots * chunkBytes_;
  }
  // The bytes that the cores have copied in a slot, over all its turns.
  std::atomic<int64_t>& copiedIn(int64_t chunk) { return copied_[chunk % kSlots]; }
  int64_t sizeOf(int64_t chunk) const {
    return std::min(chunkBytes_, bytes_ - chunk * chunkBytes_);
  }
  bool isCopied(int64_t chunk) {
    return chunk < 0 || copiedIn(chunk) == chunk / kSlots * chunkBytes_ + sizeOf(chunk);
  }

  void copyPiece(int64_t chunk, int64_t first) {
    const int64_t bytes = std::min(kPieceBytes, bytes_ - first);
    std::byte* staged = slotOf(chunk) + first % chunkBytes_;
    if (upwards() && chunks_ <= kSlots && bytes % 4 == 0) {
      copyPastCache()(reinterpret_cast<int32_t*>(staged),
                      reinterpret_cast<const int32_t*>(from_ + first), bytes / 4);
    } else {
      std::memcpy(upwards() ? staged : to_ + first, upwards() ? from_ + first : staged,
                  static_cast<size_t>(bytes));
    }
    copiedIn(chunk) += bytes;
  }

  // Starts the next chunk across the bus if it can, or else asks whether the oldest has arrived.
  void drive() {
    if (started_ < chunks_ && isCopied(upwards() ? started_ : started_ - kSlots)) {
      const int64_t first = started_ * chunkBytes_;
      std::byte* slot = slotOf(started_);
      WS_CUDA(cudaMemcpyAsync(upwards() ? to_ + first : slot, upwards() ? slot : from_ + first,
                              static_cast<size_t>(sizeOf(started_)), direction_, stream()));
      if (started_ < awaited_)
        WS_CUDA(cudaEventRecord(ring_.moved[started_ % kSlots].get(), stream()));
      ++started_;
    } else if (moved_ < std::min(started_, awaited_)) {
      const cudaError_t status = cudaEventQuery(ring_.moved[moved_ % kSlots].get());
      if (status == cudaErrorNotReady) return;
      WS_CUDA(status);
      ++moved_;
    }
  }

  const Ring& ring_ = perDevice<Ring>();
  std::byte* const to_;
  const std::byte* const from_;
  const int64_t bytes_;
  const cudaMemcpyKind direction_;
  const int64_t chunkBytes_;
  const int64_t chunks_;
  const int64_t awaited_;
  // Chunks that the copy engine has been given, and that it has finished.
  int64_t started_ = 0;
  std::atomic<int64_t> moved_{0};
  std::atomic<bool> failed_{false};
  // These change all the time, so they are kept off the cache line that waiting threads watch.
  alignas(64) std::atomic<int64_t> next_{0};
  alignas(64) std::atomic<int64_t> copied_[kSlots]{};
};

}  // namespace

void stagedCopy(std::byte* to, const std::byte* from, int64_t bytes, cudaMemcpyKind direction) {
  if (bytes < kSmallestStaged) {
    WS_CUDA(cudaMemcpyAsync(to, from, static_cast<size_t>(bytes), direction, stream()));
    return;
  }
  synchronize();  // The last upload may still be reading the ring.
  Passage passage(to, from, bytes, direction);
  parallelFor(std::min(settings().threads, kMostThreads),
              [&](int64_t thread) { passage.takePart(thread == 0); });
}

}  // namespace ws::gpu
