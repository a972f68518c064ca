#include "tuned/fill/fill.h"

#include <algorithm>

#include "runs/registry.h"

namespace ws::fill {

Fill::Fill(const Params& params, const Layout& arraysAndArguments)
    : ExactProblem(arraysAndArguments), value(static_cast<int32_t>(params.integer("value"))) {
  output.neverPoisonWith(static_cast<uint32_t>(value));
}

void Fill::expectedBits(Range someCells, uint32_t* bits) {
  std::fill_n(bits, someCells.size(), static_cast<uint32_t>(value));
}

std::vector<double> Fill::rowTable(Place place, uint64_t outputAddress) {
  constexpr int64_t kRowsShown = 64;
  std::vector<uint64_t> pointers(static_cast<size_t>(std::min(rows, kRowsShown)));
  copyBytes(Place::Host, reinterpret_cast<std::byte*>(pointers.data()), place,
            kernelScratch().at(place), pointers.size() * sizeof pointers[0]);
  std::vector<double> offsets;
  for (const uint64_t row : pointers) offsets.push_back(static_cast<double>(row - outputAddress));
  return offsets;
}

namespace {

Geometry tunedGeometry(const Params& params, int /*sms*/) {
  const int64_t cells = params.integer("rows") * params.integer("cols");
  return {{kThreads, 1}, {ceilDiv(cells, kCellsPerBlock), 1}};
}

Cut tunedCut(const Params& params, const Geometry&) {
  return {params.integer("rows") * params.integer("cols"), kCellsPerBlock, {{"grid"}}};
}

const Registered kExperiment = defineExperiment<Fill>({
    {.name = "cpu-naive", .summary = "One thread, a plain loop", .sources = {"cpu_naive.cpp"}},
    {.name = "cpu-tuned",
     .summary = "Every core, vector stores",
     .sources = {"cpu_tuned.simd.cpp", "cpu_tuned.cpp"}},
    {.name = "tuned",
     .kind = Kind::Fixed,
     .summary = "16-byte stores",
     .sources = {"tuned.cu"},
     .geometry = tunedGeometry,
     .cut = tunedCut},
    {.name = "library",
     .kind = Kind::Calls,
     .summary = "The driver's 32-bit memset",
     .sources = {"library.cu"}},
});

}  // namespace
}  // namespace ws::fill
