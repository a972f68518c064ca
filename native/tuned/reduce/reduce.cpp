#include "tuned/reduce/reduce.h"

#include <numeric>

#include "runs/registry.h"

namespace ws::reduce {

Reduce::Reduce(const Params& params, const Layout& arraysAndArguments)
    : ReferencedProblem(arraysAndArguments),
      n(params.integer("n")),
      in(array("in")),
      sum(array("sum")) {}

void Reduce::computeReference() {
  const int32_t* cells = in.at<int32_t>(Place::Host);
  *expected<int32_t>("sum") = static_cast<int32_t>(std::accumulate(cells, cells + n, int64_t{0}));
}

namespace {

Geometry tunedGeometry(const Params& params, int /*sms*/) {
  return {{kThreads, 1}, {ceilDiv(params.integer("n"), kCellsPerBlock), 1}};
}

Cut tunedCut(const Params& params, const Geometry&) {
  return {params.integer("n"), kCellsPerBlock, {{"in"}}};
}

const Registered kExperiment = defineExperiment<Reduce>({
    {.name = "cpu-naive", .summary = "One thread, a plain loop", .sources = {"cpu_naive.cpp"}},
    {.name = "cpu-tuned",
     .summary = "Every core, vector additions",
     .sources = {"cpu_tuned.simd.cpp", "cpu_tuned.cpp"}},
    {.name = "tuned",
     .kind = Kind::Fixed,
     .summary = "Sixteen cells a thread, in 16-byte loads",
     .sources = {"tuned.cu"},
     .geometry = tunedGeometry,
     .cut = tunedCut},
    {.name = "library",
     .kind = Kind::Calls,
     .summary = "CUB's DeviceReduce",
     .sources = {"library.cu"}},
});

}  // namespace
}  // namespace ws::reduce
