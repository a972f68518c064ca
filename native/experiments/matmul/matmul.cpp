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
      b(randomInput(params, kStreamB, type, k * n)) {}

namespace {

auto oneBlockPerTile(Tiling tiling) {
  return [tiling](const Params& params) {
    return Geometry{
        tiling.block,
        {ceilDiv(params.integer("n"), tiling.cols), ceilDiv(params.integer("m"), tiling.rows)}};
  };
}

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
    {.name = "library",
     .kind = Kind::Calls,
     .summary = "cuBLAS in plain FP32",
     .sources = {"library.cu"},
     .needs = [](const Params&) { return "cublas"; }},
});

}  // namespace
}  // namespace ws::matmul
