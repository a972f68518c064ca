// One thread throws one dart after another.
#include "cpu/cpu_run.h"
#include "tuned/pi/darts.h"
#include "tuned/pi/pi.h"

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
