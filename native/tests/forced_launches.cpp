// Matmul's kernels with launches that the rule would choose only for other shapes, or other cards.
// Each is there whole, and with k in up to three parts.
#include "runs/registry.h"
#include "tuned/matmul/matmul.h"
#include "tuned/matmul/tuned_tilings.h"

namespace ws::matmul {
namespace {

void force(const std::string& variant, const Tiling& tiling) {
  for (const int64_t wanted : {1, 3}) {
    const std::string name = "test-" + variant + "-" + std::to_string(tiling.rows) + "x" +
                             std::to_string(tiling.cols) + (wanted == 1 ? "-whole" : "-parts");
    const auto geometry = [=](const Params& params, int /*sms*/) {
      const int64_t m = params.integer("m"), n = params.integer("n");
      const int64_t parts = std::min(wanted, mostParts(m, n, params.integer("k")));
      const int64_t across = ceilDiv(n, tiling.cols), down = ceilDiv(m, tiling.rows);
      return Geometry{tiling.block, variant == "tuned" ? Index2{across, down * parts}
                                                       : Index2{across * down, parts}};
    };
    const auto needs = [=](const Params&) { return variant == "tuned" ? "" : "tensor-cores"; };
    registerExtraVariant("matmul", {.name = name,
                                    .kind = Kind::Fixed,
                                    .summary = "A forced launch",
                                    .sources = {},
                                    .geometry = geometry,
                                    .needs = needs});
    implement<Matmul>(name, [=](Matmul& matmul, const RunSpec& spec) {
      return (*findCode("matmul", variant))(matmul, spec);
    });
  }
}

Registered forceAll() {
  for (const Tiling& tiling : kPatchTilings) force("tuned", tiling);
  for (const Tiling& tiling : kVectorTilings) force("tuned", tiling);
  force("mma", kTensor);
  force("tensor", kTensor);
  return {};
}

const Registered kVariants = forceAll();

}  // namespace
}  // namespace ws::matmul
