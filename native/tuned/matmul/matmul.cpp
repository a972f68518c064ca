#include "tuned/matmul/matmul.h"

#include "runs/registry.h"
#include "tuned/matmul/launch_rule.h"
#include "tuned/matmul/tuned_tilings.h"

namespace ws::matmul {

Matmul::Matmul(const Params& params, const Layout& arraysAndArguments)
    : MatrixProblem(arraysAndArguments),
      m(rows),
      n(cols),
      k(params.integer("k")),
      isSigned(params.list("range").at(0) < 0),
      a(array("a")),
      b(array("b")),
      halves(addScratch(halvesBytes(m, n, k))),
      partials(addScratch(partialsBytes(m, n, k))) {}

namespace {

Footprint tunedScratch(const Params& params) {
  return bytesIn(Place::Device,
                 partialsBytes(params.integer("m"), params.integer("n"), params.integer("k")));
}

Footprint tensorScratch(const Params& params) {
  const int64_t m = params.integer("m"), n = params.integer("n"), k = params.integer("k");
  return bytesIn(Place::Device, halvesBytes(m, n, k) + partialsBytes(m, n, k));
}

// A piece of C needs those rows of A and those columns of B. With k in parts, no piece is done
// until the end.
std::optional<Cut> tunedCut(const Params& params, const Geometry& launch) {
  const int64_t m = params.integer("m");
  for (const Tiling& tiling : kPatchTilings) {
    if (isLaunchOf(tiling, launch) && launch.grid.y == ceilDiv(m, tiling.rows))
      return Cut{m, tiling.rows, {{"a"}, {"c"}}, ChunkBlocks::Own, Strips{"b", tiling.cols}};
  }
  return std::nullopt;
}

std::optional<Cut> tensorCut(const Params& params, const Geometry& launch) {
  if (launch.grid.y > 1) return std::nullopt;
  return Cut{params.integer("m"), kTensor.rows, {{"a"}, {"c"}}, ChunkBlocks::First};
}

std::string tensorCores(const Params&) { return "tensor-cores"; }

const Registered kExperiment = defineExperiment<Matmul>({
    {.name = "cpu-naive",
     .summary = "One thread, three loops, summed in double",
     .sources = {"cpu_naive.cpp"}},
    {.name = "cpu-tuned",
     .summary = "Every core, cache blocking, tiles in vector registers",
     .sources = {"cpu_tuned.cpp", "cpu_tuned.simd.cpp"}},
    {.name = "tuned",
     .kind = Kind::Fixed,
     .summary = "A tile of C in each thread's registers",
     .sources = {"tuned.cu", "tuned_patch.cuh", "tuned_courier.cuh", "tuned_vector.cuh",
                 "tuned_tilings.h", "parts.cuh", "tile_of_c.cuh", "launch_rule.cpp"},
     .geometry = tunedLaunch,
     .scratch = tunedScratch,
     .cut = tunedCut},
    {.name = "mma",
     .kind = Kind::Fixed,
     .summary = "The portable path of tensor, on any card since 2020",
     .sources = {"mma.cu", "tensor_mma.cuh", "tensor_split.cuh", "tensor_tile.cuh", "parts.cuh"},
     .geometry = tensorLaunch,
     .needs = tensorCores,
     .scratch = tensorScratch,
     .cut = tensorCut},
    {.name = "tensor",
     .kind = Kind::Fixed,
     .summary = "Tensor cores at FP32 accuracy, by the card's fastest instruction",
     .sources = {"tensor.cu", "tensor_split.cuh", "tensor_tile.cuh", "tensor_wgmma.cuh",
                 "tensor_mma.cuh", "parts.cuh"},
     .geometry = tensorLaunch,
     .needs = tensorCores,
     .scratch = tensorScratch,
     .cut = tensorCut},
    {.name = "library",
     .kind = Kind::Calls,
     .summary = "cuBLAS in plain FP32",
     .sources = {"library.cu"},
     .needs = [](const Params&) { return "cublas"; }},
});

}  // namespace
}  // namespace ws::matmul
