#include "gpu/cuda/nvml.h"

#include "core/shared_library.h"

namespace ws::nvml {
namespace {

// True if the function exists and succeeds.
template <class... Args>
bool call(const char* name, Args... args) {
  static const SharedLibrary library({"libnvidia-ml.so.1", "nvml.dll"});
  static auto* const start = library.find<int()>("nvmlInit_v2");
  static const bool started = start && start() == 0;
  auto* function = library.find<int(Args...)>(name);
  return started && function && function(args...) == 0;
}

}  // namespace

std::string driverRelease() {
  char text[96] = "";
  return call("nvmlSystemGetDriverVersion", +text, unsigned{sizeof text}) ? text : "";
}

std::optional<uint64_t> throttleReasons(const char* pciBusId) {
  void* device = nullptr;
  unsigned long long reasons = 0;
  const bool known = call("nvmlDeviceGetHandleByPciBusId_v2", pciBusId, &device) &&
                     call("nvmlDeviceGetCurrentClocksThrottleReasons", device, &reasons);
  return known ? std::optional<uint64_t>(reasons) : std::nullopt;
}

}  // namespace ws::nvml
