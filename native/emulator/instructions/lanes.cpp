#include "emulator/instructions/lanes.h"

#include <bit>
#include <cfenv>

#include "emulator/instructions/operation.h"

namespace ws::emulator {
namespace {

class HostRounding {
 public:
  explicit HostRounding(Rounding rounding) : changed_(rounding != Rounding::Nearest) {
    constexpr int kModes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
    if (changed_) std::fesetround(kModes[static_cast<int>(rounding)]);
  }
  ~HostRounding() {
    if (changed_) std::fesetround(FE_TONEAREST);
  }

 private:
  bool changed_;
};

void load(const void* operand, Type type, uint64_t* values) {
  const int width = widthOf(type);
  for (int lane = 0; lane < kLanes; ++lane) {
    values[lane] =
        width == 64 ? static_cast<const uint64_t*>(operand)[lane]
                    : extended(static_cast<const uint32_t*>(operand)[lane], width, isSigned(type));
  }
}

void store(void* operand, Type type, const uint64_t* values, int shift) {
  const int width = widthOf(type);
  for (int lane = 0; lane < kLanes; ++lane) {
    if (width == 64) {
      static_cast<uint64_t*>(operand)[lane] = values[lane];
    } else {
      static_cast<uint32_t*>(operand)[lane] =
          static_cast<uint32_t>(extended(values[lane] >> shift, width, isSigned(type)));
    }
  }
}

uint64_t onBothHalves(const Lane& whole, LaneFunction function) {
  const int width = whole.mode.result == Type::Pred ? 1 : 16;
  Lane half = whole;
  half.mode.result = elementOf(whole.mode.result);
  for (Type& type : half.mode.sources) type = elementOf(type);
  uint64_t both = 0;
  for (const int index : {0, 1}) {
    const auto part = [index](uint64_t pair) { return (pair >> (16 * index)) & 0xffff; };
    half.a = part(whole.a);
    half.b = part(whole.b);
    if (isPair(whole.mode.sources[2])) half.c = part(whole.c);
    both |= (function(half) & lowBits(width)) << (width * index);
  }
  return both;
}

}  // namespace

void computeLanes(void* const* operands, int results, LaneFunction function) {
  const auto mode = std::bit_cast<Mode>(*static_cast<const uint64_t*>(operands[results]));
  uint64_t sources[4][kLanes] = {};
  for (int index = 0; index < 4 && mode.sources[index] != Type::None; ++index) {
    load(operands[results + 1 + index], mode.sources[index], sources[index]);
  }
  uint64_t values[kLanes];
  const HostRounding rounding(mode.rounding);
  for (int at = 0; at < kLanes; ++at) {
    const Lane lane{sources[0][at], sources[1][at], sources[2][at], sources[3][at], mode};
    values[at] = isPair(lane.type()) ? onBothHalves(lane, function) : function(lane);
  }
  for (int index = 0; index < results; ++index) {
    store(operands[index], mode.result, values, index * widthOf(mode.result));
  }
}

}  // namespace ws::emulator
