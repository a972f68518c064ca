// One thread adds one cell after another. The compiler vectorises this loop by itself, so it runs
// as fast as one core can move 12 bytes for each cell.
#include "cpu/cpu_run.h"
#include "tuned/add/add.h"

namespace ws::add {
namespace {

void addCells(Add& add, Range cells) {
  add.withType([&](auto zero) {
    using Cell = decltype(zero);
    const Cell* a = add.a.at<Cell>(Place::Host);
    const Cell* b = add.b.at<Cell>(Place::Host);
    Cell* c = add.output.at<Cell>(Place::Host);
    for (int64_t i = cells.begin; i < cells.end; ++i) c[i] = a[i] + b[i];
  });
}

const Registered kVariant = cpuVariant<Add>("cpu-naive", &Add::cells, addCells);

}  // namespace
}  // namespace ws::add
