#include "core/job.h"

#include <atomic>

#include "core/error.h"

namespace ws::job {
namespace {

std::atomic<bool> cancelRequested{false};
std::atomic<double> fractionDone{0};

}  // namespace

void setCancelled(bool cancelled) { cancelRequested.store(cancelled); }

void throwIfCancelled() {
  if (cancelRequested.load(std::memory_order_relaxed)) throw Error(Fault::Cancelled, "Cancelled");
}

void setProgress(double fraction) { fractionDone.store(fraction, std::memory_order_relaxed); }

double progress() { return fractionDone.load(std::memory_order_relaxed); }

}  // namespace ws::job
