#include "core/settings.h"
#include "gpu/cuda/device.h"
#include "gpu/cuda/handles.h"
#include "gpu/cuda/registers.cuh"
#include "gpu/cuda/timer.h"

namespace ws::gpu {
namespace {

// Well inside the two seconds after which Windows resets a busy GPU.
constexpr unsigned long long kBlockerPatienceNs = 1'000'000'000;

// Pinned memory, which both sides can see while a kernel runs.
struct Mailbox {
  volatile int open;
  volatile unsigned long long timerStepNs;
};

// Holds the stream until the host has queued everything behind it. The events and the work between
// them then run back to back, however slowly they were launched.
__global__ void blockUntilOpen(const Mailbox* mailbox) {
  const unsigned long long start = globalTimerNs();
  while (!mailbox->open && globalTimerNs() - start < kBlockerPatienceNs) {
  }
}

// Reading leaves the cache full of clean lines. A memset would leave dirty ones, and the timed
// kernel would pay for writing them back. The buffer is all zeros, so nothing is ever stored.
__global__ void readEverything(uint4* words, int64_t count) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= count) return;
  const uint4 word = words[i];
  if (word.x | word.y | word.z | word.w) words[i] = {};
}

__global__ void measureTimerStep(Mailbox* mailbox) {
  unsigned long long smallest = ~0ull;
  for (int tick = 0; tick < 16; ++tick) {
    const unsigned long long before = globalTimerNs();
    unsigned long long after = before;
    while (after == before) after = globalTimerNs();
    smallest = min(smallest, after - before);
  }
  mailbox->timerStepNs = smallest;
}

struct Timer {
  Event start = makeEvent();
  Event stop = makeEvent();
  Allocation mailboxMemory = ws::allocate(Place::Pinned, sizeof(Mailbox));
  Mailbox* mailbox = reinterpret_cast<Mailbox*>(mailboxMemory.get());
};

struct Evictor {
  size_t bytes = 2 * static_cast<size_t>(device().l2Bytes);
  Allocation memory = ws::allocate(Place::Device, bytes);

  Evictor() { fill(memory.get(), 0, bytes); }
};

// Opens on every way out, so that an exception cannot leave the stream blocked.
class Gate {
 public:
  explicit Gate(Mailbox* mailbox) : mailbox_(mailbox) {
    if (settings().profiling) return;
    mailbox_->open = 0;
    blockUntilOpen<<<1, 1, 0, stream()>>>(mailbox_);
    WS_CUDA(cudaGetLastError());
  }
  Gate(const Gate&) = delete;
  ~Gate() { mailbox_->open = 1; }

 private:
  Mailbox* mailbox_;
};

}  // namespace

void flushL2() {
  constexpr unsigned kThreads = 256;
  const Evictor& evictor = perDevice<Evictor>();
  const auto count = static_cast<int64_t>(evictor.bytes / sizeof(uint4));
  readEverything<<<static_cast<unsigned>(ceilDiv(count, kThreads)), kThreads, 0, stream()>>>(
      reinterpret_cast<uint4*>(evictor.memory.get()), count);
  WS_CUDA(cudaGetLastError());
}

double timeOnDevice(const std::function<void()>& enqueue) {
  const Timer& timer = perDevice<Timer>();
  {
    const Gate gate(timer.mailbox);
    WS_CUDA(cudaEventRecord(timer.start.get(), stream()));
    enqueue();
    WS_CUDA(cudaEventRecord(timer.stop.get(), stream()));
  }
  synchronize();
  float ms = 0;
  WS_CUDA(cudaEventElapsedTime(&ms, timer.start.get(), timer.stop.get()));
  return ms;
}

double timerStepNs() {
  Mailbox* mailbox = perDevice<Timer>().mailbox;
  measureTimerStep<<<1, 1, 0, stream()>>>(mailbox);
  WS_CUDA(cudaGetLastError());
  synchronize();
  return static_cast<double>(mailbox->timerStepNs);
}

}  // namespace ws::gpu
