#include "tuned/scan/scan.h"

#include <numeric>

#include "runs/registry.h"

namespace ws::scan {

Scan::Scan(const Params& params, const Layout& arraysAndArguments)
    : ReferencedProblem(arraysAndArguments),
      n(params.integer("n")),
      in(array("in")),
      out(array("out")),
      notices(addScratch(noticeBytes(n))) {}

void Scan::computeReference() {
  const uint32_t* cells = in.at<uint32_t>(Place::Host);
  std::partial_sum(cells, cells + n, expected<uint32_t>("out"));
}

namespace {

Geometry tunedGeometry(const Params& params, int /*sms*/) {
  return {{kThreads, 1}, {ceilDiv(params.integer("n"), kCellsPerTile), 1}};
}

Footprint tunedScratch(const Params& params) {
  return bytesIn(Place::Device, noticeBytes(params.integer("n")));
}

Cut tunedCut(const Params& params, const Geometry&) {
  return {params.integer("n"), kCellsPerTile, {{"in"}, {"out"}}};
}

const Registered kExperiment = defineExperiment<Scan>({
    {.name = "cpu-naive", .summary = "One thread, a plain loop", .sources = {"cpu_naive.cpp"}},
    {.name = "cpu-tuned",
     .summary = "Every core: totals of chunks first, then each chunk",
     .sources = {"cpu_tuned.cpp"}},
    {.name = "tuned",
     .kind = Kind::Fixed,
     .summary = "One pass, in which each block looks back over the earlier ones",
     .sources = {"tuned.cu", "look_back.cuh"},
     .geometry = tunedGeometry,
     .scratch = tunedScratch,
     .cut = tunedCut},
    {.name = "library",
     .kind = Kind::Calls,
     .summary = "CUB's DeviceScan",
     .sources = {"library.cu"}},
});

}  // namespace
}  // namespace ws::scan
