#include "runs/run.h"

namespace ws {
namespace {

// Working memory is allocated only by the variants that use it.
template <class Visit>
void forEachInUse(Problem& problem, Placement placement, Visit visit) {
  for (Array* array : problem.arrays()) {
    const Place place = array->role() == Role::Input ? placement.inputs : placement.outputs;
    if (array->role() != Role::Scratch || array->has(place)) visit(*array, place);
  }
}

bool restarts(const Array& array) {
  return array.role() == Role::Sum || array.role() == Role::Updated;
}

}  // namespace

void stageArrays(Problem& problem, Placement placement) {
  for (Array* array : problem.arrays()) array->usePoison(problem.poison);
  forEachInUse(problem, placement, [](Array& array, Place place) {
    if (array.role() == Role::Input) {
      array.supply(place);
    } else if (restarts(array)) {
      array.restart(place);
    } else {
      array.fill(place, array.poison());
    }
    array.paintRedZones(place);
  });
}

void restartResults(Problem& problem, Place place, Place from) {
  for (Array* result : problem.results()) {
    if (restarts(*result)) result->restart(place, from);
  }
}

Damage inspectArrays(Problem& problem, Placement placement) {
  Damage damage;
  int input = 0;
  forEachInUse(problem, placement, [&](Array& array, Place place) {
    damage.overrun.add(array.inspectRedZones(place));
    if (array.role() != Role::Input) return;
    if (!array.intact(place)) damage.changedInputs.push_back(input);
    ++input;
  });
  return damage;
}

}  // namespace ws
