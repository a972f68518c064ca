#include "tuned/add/add.h"

#include "runs/registry.h"

namespace ws::add {
Add::Add(const Params&, const Layout& arraysAndArguments)
    : ExactProblem(arraysAndArguments), a(array("a")), b(array("b")) {}

// One IEEE addition rounds the same way on every processor, so floats are exact too.
void Add::expectedBits(Range someCells, uint32_t* bits) {
  withType([&](auto zero) {
    using Cell = decltype(zero);
    const Cell* left = a.at<Cell>(Place::Host) + someCells.begin;
    const Cell* right = b.at<Cell>(Place::Host) + someCells.begin;
    for (int64_t i = 0; i < someCells.size(); ++i)
      bits[i] = std::bit_cast<uint32_t>(left[i] + right[i]);
  });
}

namespace {

Geometry tunedGeometry(const Params& params, int /*sms*/) {
  const int64_t cells = params.integer("rows") * params.integer("cols");
  return {{kThreads, 1}, {ceilDiv(cells, kCellsPerBlock), 1}};
}

std::string cublasForFloats(const Params& params) {
  return params.text("type") == "float32" ? "cublas" : "";
}

Cut tunedCut(const Params& params, const Geometry&) {
  return {params.integer("rows") * params.integer("cols"), kCellsPerBlock, {{"a"}, {"b"}, {"c"}}};
}

const Registered kExperiment = defineExperiment<Add>({
    {.name = "cpu-naive", .summary = "One thread, a plain loop", .sources = {"cpu_naive.cpp"}},
    {.name = "cpu-tuned",
     .summary = "Every core, vector additions",
     .sources = {"cpu_tuned.simd.cpp", "cpu_tuned.cpp"}},
    {.name = "tuned",
     .kind = Kind::Fixed,
     .summary = "16-byte loads and stores",
     .sources = {"tuned.cu"},
     .geometry = tunedGeometry,
     .cut = tunedCut},
    {.name = "library",
     .kind = Kind::Calls,
     .summary = "cuBLAS geam for floats, CUB for integers",
     .sources = {"library.cu"},
     .needs = cublasForFloats},
});

}  // namespace
}  // namespace ws::add
