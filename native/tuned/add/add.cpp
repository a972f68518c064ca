#include "tuned/add/add.h"

#include "core/inputs.h"
#include "runs/registry.h"

namespace ws::add {
namespace {

CellType typeOf(const Params& params) {
  return params.text("type") == "int32" ? CellType::Int32 : CellType::Float32;
}

}  // namespace

Add::Add(const Params& params)
    : ExactProblem(params.integer("rows"), params.integer("cols"), typeOf(params)),
      a(randomInput(params, kStreamA, type, cells())),
      b(randomInput(params, kStreamB, type, cells())) {}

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
  return typeOf(params) == CellType::Float32 ? "cublas" : "";
}

const Registered kExperiment = defineExperiment<Add>({
    {.name = "cpu-naive", .summary = "One thread, a plain loop", .sources = {"cpu_naive.cpp"}},
    {.name = "cpu-tuned",
     .summary = "Every core, vector additions",
     .sources = {"cpu_tuned.simd.cpp", "cpu_tuned.cpp"}},
    {.name = "naive",
     .kind = Kind::Simple,
     .summary = "One cell a thread",
     .sources = {"naive.cu"}},
    {.name = "tuned",
     .kind = Kind::Fixed,
     .summary = "16-byte loads and stores",
     .sources = {"tuned.cu"},
     .geometry = tunedGeometry},
    {.name = "library",
     .kind = Kind::Calls,
     .summary = "cuBLAS geam for floats, CUB for integers",
     .sources = {"library.cu"},
     .needs = cublasForFloats},
    customRow(),
});

}  // namespace
}  // namespace ws::add
