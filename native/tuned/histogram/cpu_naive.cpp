// One thread counts one byte after another. Where the same byte comes again, its count has to wait
// for the last one to be stored.
#include "cpu/cpu_run.h"
#include "tuned/histogram/histogram.h"

namespace ws::histogram {
namespace {

void countBytes(Histogram& histogram, Range bytes) {
  const uint8_t* in = histogram.in.at<uint8_t>(Place::Host);
  uint32_t* bins = histogram.bins.at<uint32_t>(Place::Host);
  for (int64_t i = bytes.begin; i < bytes.end; ++i) ++bins[in[i]];
}

const Registered kVariant = cpuVariant<Histogram>("cpu-naive", &Histogram::n, countBytes);

}  // namespace
}  // namespace ws::histogram
