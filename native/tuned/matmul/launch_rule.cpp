// Large tiles make the most of each load, but a small product has too few of them for every SM.
// Smaller tiles help, and so does cutting k into parts, and each has its price. So we estimate the
// time of every choice, and take the shortest. Nothing is measured here: the same request on the
// same card always gets the same launch, and so the same bits.
//
// The constants are fitted to the times of 35 shapes on a card of compute capability 9.0.
#include "tuned/matmul/launch_rule.h"

#include <limits>

#include "tuned/matmul/tuned_tilings.h"

namespace ws::matmul {
namespace {

// A kernel, with its multiply-adds in one cycle of an SM.
struct Candidate {
  Tiling tiling;
  double speed;
  // A block's start and end take as long as this many more cells along k.
  double overhead = 32;
};

// Memory sets the pace of the vector kernels.
constexpr double kVectorSpeed = 4.2;
constexpr Candidate kTensorCores = {kTensor, 650, 256};
// Adding up parts takes a launch, and then each SM gets through this many partial sums in a cycle.
constexpr double kLaunchCycles = 5300;
constexpr double kPartialsPerCycle = 3;
// An SM with few warps is idle for part of the time: it is as if it had this much of a warp more.
constexpr double kIdleWarps = 0.7;

class Chooser {
 public:
  Chooser(const Params& params, int sms)
      : m_(params.integer("m")), n_(params.integer("n")), k_(params.integer("k")), sms_(sms) {}

  void consider(const Candidate& candidate) {
    const Tiling& tiling = candidate.tiling;
    const int64_t most = std::min(mostParts(m_, n_, k_), ceilDiv(k_, tiling.depth));
    for (int64_t count = 1; count <= most; ++count) {
      const double cycles = estimate(candidate, count);
      if (cycles >= leastCycles_) continue;
      leastCycles_ = cycles;
      block = tiling.block;
      tiles = tilesOf(tiling);
      parts = count;
    }
  }

  Index2 block;
  Index2 tiles;
  int64_t parts = 1;

 private:
  Index2 tilesOf(const Tiling& tiling) const {
    return {ceilDiv(n_, tiling.cols), ceilDiv(m_, tiling.rows)};
  }

  // In cycles of the SM that gets the most blocks.
  double estimate(const Candidate& candidate, int64_t count) const {
    const auto& [tiling, speed, overhead] = candidate;
    const auto [across, down] = tilesOf(tiling);
    const auto blocks = static_cast<double>(ceilDiv(across * down * count, sms_));
    const auto warps = static_cast<double>(tiling.block.x * tiling.block.y / 32);
    const auto depth =
        static_cast<double>(ceilDiv(ceilDiv(k_, tiling.depth), count) * tiling.depth);
    const double multiplying =
        (blocks + kIdleWarps / warps) * tiling.rows * tiling.cols * (depth + overhead) / speed;
    if (count == 1) return multiplying;
    return multiplying + kLaunchCycles +
           static_cast<double>(count * m_ * n_) / (kPartialsPerCycle * sms_);
  }

  int64_t m_;
  int64_t n_;
  int64_t k_;
  int sms_;
  double leastCycles_ = std::numeric_limits<double>::infinity();
};

}  // namespace

Geometry tunedLaunch(const Params& params, int sms) {
  Chooser best(params, sms);
  for (const PatchTiling& tiling : kPatchTilings) best.consider({tiling, tiling.speed});
  for (const Tiling& tiling : kVectorTilings) {
    if (params.integer(tiling.rows == 1 ? "m" : "n") == 1) best.consider({tiling, kVectorSpeed});
  }
  return {best.block, {best.tiles.x, best.tiles.y * best.parts}};
}

Geometry tensorLaunch(const Params& params, int sms) {
  Chooser best(params, sms);
  best.consider(kTensorCores);
  return {best.block, {best.tiles.x * best.tiles.y, best.parts}};
}

}  // namespace ws::matmul
