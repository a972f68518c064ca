#include "gpu/cuda/cupti.h"

#if __has_include(<cupti.h>)
#include <cupti.h>

#include <mutex>
#include <utility>

#include "core/settings.h"
#include "core/shared_library.h"
#include "gpu/cuda/device.h"

namespace ws::cupti {
namespace {

constexpr size_t kBufferWords = size_t{1} << 20;
constexpr CUpti_ActivityKind kKind = CUPTI_ACTIVITY_KIND_UNIFIED_MEMORY_COUNTER;

// CUDA 12's and 13's lay out the records that we read alike.
const SharedLibrary& library() {
  static const SharedLibrary& instance = toolkitLibrary("cupti");
  return instance;
}

#define WS_CUPTI(function, ...) \
  (library().require<decltype(function)>(#function)(__VA_ARGS__) == CUPTI_SUCCESS)

// CUPTI hands over its records on a thread of its own.
std::mutex mutex;
std::optional<Migration> totals;

void count(const CUpti_ActivityUnifiedMemoryCounter2& record) {
  if (!totals) totals.emplace();
  const auto value = static_cast<int64_t>(record.value);
  switch (record.counterKind) {
    case CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_HTOD:
      totals->bytesToDevice += value;
      break;
    case CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOH:
      totals->bytesToHost += value;
      break;
    case CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_GPU_PAGE_FAULT:
      totals->gpuFaultGroups += value;
      break;
    case CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_CPU_PAGE_FAULT_COUNT:
      ++totals->cpuFaults;  // Despite its name, this record's value is an address.
      break;
    default:
      break;
  }
}

void CUPTIAPI lendBuffer(uint8_t** buffer, size_t* bytes, size_t* mostRecords) {
  *buffer = reinterpret_cast<uint8_t*>(new uint64_t[kBufferWords]);
  *bytes = kBufferWords * sizeof(uint64_t);
  *mostRecords = 0;
}

void CUPTIAPI readBuffer(CUcontext, uint32_t, uint8_t* buffer, size_t, size_t validBytes) {
  const std::unique_ptr<uint64_t[]> owner(reinterpret_cast<uint64_t*>(buffer));
  const std::lock_guard lock(mutex);
  CUpti_Activity* record = nullptr;
  while (WS_CUPTI(cuptiActivityGetNextRecord, buffer, validBytes, &record)) {
    // Later versions of this record only add fields at its end.
    if (record->kind == kKind)
      count(*reinterpret_cast<CUpti_ActivityUnifiedMemoryCounter2*>(record));
  }
}

struct Counters {
  bool configured = false;

  Counters() {
    // A profiler or a sanitizer needs CUPTI's hooks for itself.
    if (settings().profiling || !library().loaded()) return;
    std::vector<CUpti_ActivityUnifiedMemoryCounterConfig> counters;
    for (const auto kind : {CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_HTOD,
                            CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_BYTES_TRANSFER_DTOH,
                            CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_GPU_PAGE_FAULT,
                            CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_KIND_CPU_PAGE_FAULT_COUNT}) {
      counters.push_back({CUPTI_ACTIVITY_UNIFIED_MEMORY_COUNTER_SCOPE_PROCESS_SINGLE_DEVICE, kind,
                          static_cast<uint32_t>(gpu::ordinal()), 1});
    }
    configured = WS_CUPTI(cuptiActivityRegisterCallbacks, lendBuffer, readBuffer) &&
                 WS_CUPTI(cuptiActivityConfigureUnifiedMemoryCounter, counters.data(),
                          static_cast<uint32_t>(counters.size()));
  }
};

// Faults are slower only while this lives.
class Recording {
 public:
  Recording() { static_cast<void>(WS_CUPTI(cuptiActivityEnable, kKind)); }
  Recording(const Recording&) = delete;

  ~Recording() {
    cudaDeviceSynchronize();
    catchUp();
    static_cast<void>(WS_CUPTI(cuptiActivityDisable, kKind));
    catchUp();
  }
};

}  // namespace

gpu::LibraryFacts describe() {
  uint32_t version = 0;
  const bool loaded = library().loaded() && WS_CUPTI(cuptiGetVersion, &version);
  return {"cupti", loaded, loaded ? std::to_string(version) : ""};
}

void prepare() { gpu::perDevice<Counters>(); }

void catchUp() {
  static_cast<void>(WS_CUPTI(cuptiActivityFlushAll, CUPTI_ACTIVITY_FLAG_FLUSH_FORCED));
}

std::optional<Migration> watchMigration(const std::function<void()>& work) {
  if (!gpu::perDevice<Counters>().configured) return std::nullopt;
  {
    const Recording recording;
    work();
  }
  // Every pass moves some pages. If no record came, CUPTI saw nothing, and zeros would be a lie.
  const std::lock_guard lock(mutex);
  return std::exchange(totals, std::nullopt);
}

}  // namespace ws::cupti

#else

namespace ws::cupti {

gpu::LibraryFacts describe() { return {"cupti", false, ""}; }

void prepare() {}

void catchUp() {}

std::optional<Migration> watchMigration(const std::function<void()>&) { return std::nullopt; }

}  // namespace ws::cupti

#endif
