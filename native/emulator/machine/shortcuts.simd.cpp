#include "emulator/machine/shortcuts.h"

#include <cstring>

#include "core/simd/vectors.h"

// GCC would unroll a loop of 16 turns whole, and then fail to vectorise it.
#if defined(__GNUC__) && !defined(__clang__)
#define WS_VECTORISED _Pragma("GCC unroll 8") _Pragma("GCC ivdep")
#else
#define WS_VECTORISED
#endif

namespace ws::emulator::WS_SIMD_LEVEL {
namespace {

constexpr int kRowLanes = kLanes / 2;
constexpr uint64_t kTurnsAhead = 2;

// A walk down a column misses the cache each time, in steps too large for the processor to foresee.
void prefetchAhead(Shortcut& load, const uint64_t (&rows)[2]) {
  const uintptr_t ahead =
      reinterpret_cast<uintptr_t>(load.data) + kTurnsAhead * (rows[0] - load.lastOffset);
  load.lastOffset = rows[0];
  for (const uint64_t row : rows)
    ::ws::WS_SIMD_LEVEL::prefetch(reinterpret_cast<const float*>(ahead + row));
}

// Each half of the warp is a row, which reads one value (`kStep` 0) or 16 neighbouring ones (1).
// That covers a[row * k + p] and b[p * n + col] in blocks that are 16 or 32 threads wide.
// It returns false, having done nothing, for any other pattern and for an access that would fail.
template <class T, int kStep>
bool loadRows(Shortcut& load, const uint64_t* addresses, T* lanes) {
  constexpr uint64_t kStepBytes = kStep * sizeof(T);
  constexpr uint64_t kRowBytes = (kRowLanes - 1) * kStepBytes + sizeof(T);
  const uint64_t low = addresses[0], high = addresses[kRowLanes];
  const uint64_t rows[] = {low - load.base, high - load.base};
  const uint64_t furthest = rows[0] > rows[1] ? rows[0] : rows[1];
  if (load.bytes < kRowBytes || furthest > load.bytes - kRowBytes) return false;

  uint64_t differences = (rows[0] | rows[1]) % sizeof(T);
  WS_VECTORISED
  for (uint64_t lane = 0; lane < kRowLanes; ++lane) {
    differences |= (addresses[lane] - lane * kStepBytes) ^ low;
    differences |= (addresses[kRowLanes + lane] - lane * kStepBytes) ^ high;
  }
  if (differences != 0) return false;

  const std::byte *first = load.data + rows[0], *second = load.data + rows[1];
  T values[2];
  std::memcpy(&values[0], first, sizeof(T));
  std::memcpy(&values[1], second, sizeof(T));
  WS_VECTORISED
  for (int lane = 0; lane < kRowLanes; ++lane) {
    if (kStep != 0) std::memcpy(&values[0], first + lane * sizeof(T), sizeof(T));
    if (kStep != 0) std::memcpy(&values[1], second + lane * sizeof(T), sizeof(T));
    lanes[lane] = values[0];
    lanes[kRowLanes + lane] = values[1];
  }
  if (kStep != 0) prefetchAhead(load, rows);
  return true;
}

template <class T>
bool loadWholeWarp(Shortcut& load, std::byte* slots) {
  const auto* addresses = reinterpret_cast<const uint64_t*>(slots + load.operands[1]);
  T* lanes = reinterpret_cast<T*>(slots + load.operands[0]);
  return addresses[1] == addresses[0] ? loadRows<T, 0>(load, addresses, lanes)
                                      : loadRows<T, 1>(load, addresses, lanes);
}

}  // namespace

void takeShortcuts(Shortcut* all, Warp& warp, Path& path, Progress& progress) {
  using Kind = Shortcut::Kind;
  std::byte* const slots = path.frame->values.at<std::byte>(0);
  const Mask lanes = path.lanes;
  // After a jump, another path may be further behind.
  const bool mayJump = warp.paths.size() == 1;
  Shortcut* at = all + progress.next;
  for (;;) {
    for (; at->compute; ++at) at->compute(slots, at->operands.data());

    const Kind kind = at->kind;
    if (kind == Kind::Load || kind == Kind::LoadWide) {
      if (lanes != kAllLanes) break;
      if (!(kind == Kind::Load ? loadWholeWarp<uint32_t>(*at, slots)
                               : loadWholeWarp<uint64_t>(*at, slots)))
        break;
      ++at;
      continue;
    }
    if (kind == Kind::None) break;
    if (kind != Kind::Jump) {
      const Mask holds = lanesWhere(reinterpret_cast<const uint32_t*>(slots + at->operands[0]));
      const Mask taken = lanes & (kind == Kind::BranchIf ? holds : ~holds);
      if (taken == 0) {
        ++at;
        continue;
      }
      if (taken != lanes) break;
    }
    const auto from = static_cast<uint32_t>(at - all);
    if (!mayJump || (at->target <= from && --progress.jumpsLeft < 0)) break;
    warp.ticks += from + 1 - progress.uncounted;
    if (at->place != 0) path.lastJump = at->place;
    progress.uncounted = at->target;
    at = all + at->target;
  }
  progress.next = static_cast<uint32_t>(at - all);
}

}  // namespace ws::emulator::WS_SIMD_LEVEL
