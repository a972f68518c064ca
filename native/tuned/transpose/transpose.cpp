#include "tuned/transpose/transpose.h"

#include "core/thread_pool.h"
#include "runs/registry.h"

namespace ws::transpose {

Transpose::Transpose(const Params& params, const Layout& arraysAndArguments)
    : ReferencedProblem(arraysAndArguments),
      rows(params.integer("rows")),
      cols(params.integer("cols")),
      in(array("in")),
      out(array("out")) {}

void Transpose::computeReference() {
  constexpr int64_t kColsPerTask = 16;
  const float* from = in.at<float>(Place::Host);
  float* to = expected<float>("out");
  parallelChunks({0, cols}, std::max(kColsPerTask, (int64_t{1} << 16) / rows), [&](Range some) {
    for (int64_t row = 0; row < rows; ++row) {
      for (int64_t col = some.begin; col < some.end; ++col)
        to[col * rows + row] = from[row * cols + col];
    }
  });
}

namespace {

Geometry tunedGeometry(const Params& params, int /*sms*/) {
  return {{kThreads, 1},
          {ceilDiv(params.integer("rows"), kTileRows), ceilDiv(params.integer("cols"), kTileCols)}};
}

std::string cublas(const Params&) { return "cublas"; }

Cut tunedCut(const Params& params, const Geometry&) {
  return {params.integer("cols"), kTileCols, {{.name = "in", .byColumns = true}, {"out"}}};
}

const Registered kExperiment = defineExperiment<Transpose>({
    {.name = "cpu-naive", .summary = "One thread, a plain loop", .sources = {"cpu_naive.cpp"}},
    {.name = "cpu-tuned",
     .summary = "Every core, in tiles that fit the cache",
     .sources = {"cpu_tuned.cpp"}},
    {.name = "tuned",
     .kind = Kind::Fixed,
     .summary = "A padded tile of 128×64, eight cells a thread",
     .sources = {"tuned.cu"},
     .geometry = tunedGeometry,
     .cut = tunedCut},
    {.name = "library",
     .kind = Kind::Calls,
     .summary = "cuBLAS geam",
     .sources = {"library.cu"},
     .needs = cublas},
});

}  // namespace
}  // namespace ws::transpose
