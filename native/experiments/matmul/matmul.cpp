#include "experiments/matmul/matmul.h"

#include "harness/inputs.h"
#include "harness/registry.h"

namespace ws::matmul {

Matmul::Matmul(const Params& params)
    : MatrixProblem(params.integer("m"), params.integer("n"), CellType::Float32),
      m(rows),
      n(cols),
      k(params.integer("k")),
      isSigned(params.list("range").at(0) < 0),
      a(randomInput(params, kStreamA, type, m * k)),
      b(randomInput(params, kStreamB, type, k * n)),
      halves(Role::Scratch, halvesBytes(m, n, k)),
      largest(Role::Scratch, largestBytes(m, n)) {}

namespace {

auto oneBlockPerTile(Tiling tiling) {
  return [tiling](const Params& params, int /*sms*/) {
    return Geometry{
        tiling.block,
        {ceilDiv(params.integer("n"), tiling.cols), ceilDiv(params.integer("m"), tiling.rows)}};
  };
}

// One row of blocks, since the kernel itself chooses the order of its tiles.
Geometry tensorGeometry(const Params& params, int sms) {
  const auto [block, tiles] = oneBlockPerTile(kTensor)(params, sms);
  return {block, {tiles.x * tiles.y, 1}};
}

Footprint tensorScratch(const Params& params) {
  const int64_t m = params.integer("m"), n = params.integer("n");
  return bytesIn(Place::Device, halvesBytes(m, n, params.integer("k")) + largestBytes(m, n));
}

std::string tensorCores(const Params&) { return "tensor-cores"; }

const Registered kExperiment = defineExperiment<Matmul>({
    {.name = "cpu-naive",
     .summary = "One thread, three loops, summed in double",
     .sources = {"cpu_naive.cpp"}},
    {.name = "cpu-tuned",
     .summary = "Every core, cache blocking, tiles in vector registers",
     .sources = {"cpu_tuned.cpp", "cpu_tuned.simd.cpp"}},
    {.name = "naive",
     .kind = Kind::Simple,
     .summary = "One cell a thread",
     .sources = {"naive.cu"}},
    {.name = "tiled",
     .kind = Kind::Fixed,
     .summary = "Tiles of A and B in shared memory",
     .sources = {"tiled.cu"},
     .geometry = oneBlockPerTile(kTiled)},
    {.name = "tuned",
     .kind = Kind::Fixed,
     .summary = "A tile of C in each thread's registers",
     .sources = {"tuned.cu"},
     .geometry = oneBlockPerTile(kTuned)},
    {.name = "mma",
     .kind = Kind::Fixed,
     .summary = "The portable path of tensor, on any card since 2020",
     .sources = {"mma.cu", "tensor_mma.cuh", "tensor_split.cuh", "tensor_tile.cuh"},
     .geometry = tensorGeometry,
     .needs = tensorCores,
     .scratch = tensorScratch},
    {.name = "tensor",
     .kind = Kind::Fixed,
     .summary = "Tensor cores at FP32 accuracy, by the card's fastest instruction",
     .sources = {"tensor.cu", "tensor_split.cuh", "tensor_tile.cuh", "tensor_wgmma.cuh",
                 "tensor_mma.cuh"},
     .geometry = tensorGeometry,
     .needs = tensorCores,
     .scratch = tensorScratch},
    {.name = "library",
     .kind = Kind::Calls,
     .summary = "cuBLAS in plain FP32",
     .sources = {"library.cu"},
     .needs = [](const Params&) { return "cublas"; }},
    customRow(),
});

}  // namespace
}  // namespace ws::matmul
