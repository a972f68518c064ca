#include "tuned/stencil/stencil.h"

#include "core/thread_pool.h"
#include "runs/registry.h"

namespace ws::stencil {

Stencil::Stencil(const Params& params, const Layout& arraysAndArguments)
    : ReferencedProblem(arraysAndArguments),
      rows(params.integer("rows")),
      cols(params.integer("cols")),
      radius(static_cast<int>(params.integer("radius"))),
      in(array("in")),
      weights(array("weights")),
      out(array("out")) {}

// In double, a stretch of a row at a time, to which each weight adds a shifted stretch of `in`.
void Stencil::computeReference() {
  constexpr int64_t kStretch = 1024;
  const float* cells = in.at<float>(Place::Host);
  const float* factors = weights.at<float>(Place::Host);
  float* right = expected<float>("out");
  const int64_t width = 2 * radius + 1, stretches = ceilDiv(cols, kStretch);

  parallelChunks({0, rows * stretches}, 64, [&](Range chunk) {
    for (int64_t stretch = chunk.begin; stretch < chunk.end; ++stretch) {
      const int64_t row = stretch / stretches, left = stretch % stretches * kStretch;
      const int64_t end = std::min(left + kStretch, cols);
      std::vector<double> sums(static_cast<size_t>(end - left));
      for (int64_t term = 0; term < width * width; ++term) {
        const int64_t y = row - radius + term / width, shift = term % width - radius;
        if (y < 0 || y >= rows) continue;
        const double weight = factors[term];
        for (int64_t col = std::max(left, -shift); col < std::min(end, cols - shift); ++col)
          sums[col - left] += weight * cells[y * cols + col + shift];
      }
      for (int64_t col = left; col < end; ++col)
        right[row * cols + col] = static_cast<float>(sums[col - left]);
    }
  });
}

namespace {

Geometry tunedGeometry(const Params& params, int /*sms*/) {
  return {
      {kThreads, 1},
      {ceilDiv(params.integer("cols"), kThreads), ceilDiv(params.integer("rows"), kRowsPerThread)}};
}

Cut tunedCut(const Params& params, const Geometry&) {
  return {params.integer("rows"),
          kRowsPerThread,
          {{.name = "in", .halo = params.integer("radius")}, {"out"}}};
}

const Registered kExperiment = defineExperiment<Stencil>({
    {.name = "cpu-naive", .summary = "One thread, a plain loop", .sources = {"cpu_naive.cpp"}},
    {.name = "cpu-tuned",
     .summary = "Every core, several vectors of sums at once",
     .sources = {"cpu_tuned.simd.cpp", "cpu_tuned.cpp"}},
    {.name = "tuned",
     .kind = Kind::Fixed,
     .summary = "Tiles copied in the background, and sixteen sums in registers",
     .sources = {"tuned.cu"},
     .geometry = tunedGeometry,
     .cut = tunedCut},
});

}  // namespace
}  // namespace ws::stencil
