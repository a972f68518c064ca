// The chunks of a tuned variant on a card with some number of SMs, for tests/engine/chunks.test.ts.
#include "addon/extra_exports.h"
#include "addon/from_js.h"
#include "addon/to_js.h"
#include "runs/registry.h"

namespace ws::addon {
namespace {

Napi::Value piecesToJs(Napi::Env env, const std::vector<Piece>& pieces) {
  std::vector<Napi::Value> all;
  for (const auto& [array, bytes, rows, pitch] : pieces) {
    all.push_back(Fields(env)("array", array)("begin", bytes.begin)("end", bytes.end)("rows", rows)(
        "pitch", pitch));
  }
  return toJs(env, all);
}

Napi::Value chunkPlan(const Napi::CallbackInfo& args) {
  const Napi::Env env = args.Env();
  const RunSpec spec = specFrom(args[0]);
  const auto sms = static_cast<int>(integerFrom(args[1]));
  const Variant& variant = variantOf(spec);
  const Geometry launch = variant.geometry(spec.params, sms);
  std::vector<Napi::Value> all;
  if (const std::optional<Cut> cut = variant.cut(spec.params, launch)) {
    for (const Chunk& chunk : chunksOf(spec.layout, *cut, launch.grid.x * launch.grid.y, sms)) {
      Fields fields(env);
      fields("items", std::array{chunk.items.begin, chunk.items.end});
      fields("blocks", std::array{chunk.blocks.begin, chunk.blocks.end});
      const Range columns = chunk.gridColumns.value_or(Range{0, launch.grid.x});
      fields("gridColumns", std::array{columns.begin, columns.end});
      fields("in", piecesToJs(env, chunk.in));
      fields("back", piecesToJs(env, chunk.back));
      all.push_back(fields);
    }
  }
  return toJs(env, all);
}

const bool kOffered = offerExtra("chunkPlan", chunkPlan);

}  // namespace
}  // namespace ws::addon
