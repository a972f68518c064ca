#include "harness/run.h"

namespace ws {

void stageArrays(Problem& problem, Place inputs, Place outputs) {
  for (Array* input : problem.arraysOf(Role::Input)) {
    input->supply(inputs);
    input->paintRedZones(inputs);
  }
  for (Array* output : problem.arraysOf(Role::Output)) {
    output->fill(outputs, output->poison());
    output->paintRedZones(outputs);
  }
  zeroCounters(problem, outputs);
}

void zeroCounters(Problem& problem, Place place) {
  for (Array* counters : problem.arraysOf(Role::Counters)) counters->fill(place, 0);
}

Overrun inspectOutputs(Problem& problem, Place place) {
  Overrun overrun;
  for (Array* output : problem.arraysOf(Role::Output)) overrun.add(output->inspectRedZones(place));
  return overrun;
}

}  // namespace ws
