// Philox on vectors. Each 64-bit lane holds one word of one counter in its low half, because that
// is where the processor's 32×32→64-bit multiply looks. What gathers in the high halves is never
// read.
//
// Cost: six instructions a round, for 16 darts with AVX-512 or 8 with AVX2.
#include "core/simd/vectors.h"
#include "tuned/pi/darts.h"

namespace ws::pi::WS_SIMD_LEVEL {
namespace {

using namespace ws::WS_SIMD_LEVEL;

// Each round waits for the one before, so several independent batches keep the multiplier busy.
constexpr int kBatches = kRegisters / 8;
constexpr int kDartsPerStep = kBatches * kLanes;

Words everywhere(uint32_t word) { return broadcast(static_cast<int32_t>(word)); }

// Throws kDartsPerStep darts. The result's lanes add up to the hits.
Words throwStep(uint64_t seed, int64_t firstPair) {
  Words x[kBatches], y[kBatches], z[kBatches], w[kBatches];
  for (int b = 0; b < kBatches; ++b) {
    x[b] = countUp(firstPair + b * kLanes / 2);
    y[b] = highs(x[b]);
    z[b] = everywhere(kStream);
    w[b] = everywhere(0);
  }

  auto key0 = static_cast<uint32_t>(seed);
  auto key1 = static_cast<uint32_t>(seed >> 32);
  for (int round = 0; round < kPhiloxRounds; ++round) {
    for (int b = 0; b < kBatches; ++b) {
      const Words product0 = multiplyLows(x[b], everywhere(kPhiloxMultiplier0));
      const Words product1 = multiplyLows(z[b], everywhere(kPhiloxMultiplier1));
      x[b] = xor3(highs(product1), y[b], everywhere(key0));
      y[b] = product1;
      z[b] = xor3(highs(product0), w[b], everywhere(key1));
      w[b] = product0;
    }
    key0 += kPhiloxKeyStep0;
    key1 += kPhiloxKeyStep1;
  }

  Words hits = everywhere(0);
  for (int b = 0; b < kBatches; ++b) {
    const Floats across = toFloats(joinLows(x[b], z[b]));
    const Floats up = toFloats(joinLows(y[b], w[b]));
    hits = add(hits, signBits(fused(across, across, fused(up, up, broadcast(-kRadiusSquared)))));
  }
  return hits;
}

}  // namespace

// The lanes count in 32 bits, which is plenty for one chunk.
int64_t countHits(uint64_t seed, Range samples) {
  int64_t hits = 0;
  int64_t i = samples.begin;
  if (i % 2 == 1 && i < samples.end) hits += sampleHits(seed, i++);

  Words laneHits = everywhere(0);
  for (; i + kDartsPerStep <= samples.end; i += kDartsPerStep) {
    laneHits = add(laneHits, throwStep(seed, i / 2));
  }
  int32_t counts[kLanes];
  store(counts, laneHits);
  for (const int32_t count : counts) hits += count;

  for (; i < samples.end; ++i) hits += sampleHits(seed, i);
  return hits;
}

}  // namespace ws::pi::WS_SIMD_LEVEL
