// One thread throws one dart after another.
#include "experiments/pi/darts.h"
#include "experiments/pi/pi.h"
#include "harness/cpu_run.h"

namespace ws::pi {
namespace {

void throwDarts(Pi& pi, Range samples) {
  Tally tally;
  for (int64_t i = samples.begin; i < samples.end; ++i) {
    ++tally.drawn;
    tally.hits += sampleHits(pi.seed, i);
  }
  pi.record(tally);
}

const Registered kVariant = cpuVariant<Pi>("cpu-naive", &Pi::samples, throwDarts);

}  // namespace
}  // namespace ws::pi
