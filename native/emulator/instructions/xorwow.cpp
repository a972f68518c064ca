// `warpscope.xorwow_skip {five words}, {five words}, subsequence, offset;` moves XORWOW's shift
// register on by subsequence × 2⁶⁷ + offset steps.
//
// A step is linear over bits, so any number of steps is a matrix of 160 × 160 bits.
#include <array>
#include <bit>

#include "emulator/instructions/families.h"

namespace ws::emulator {
namespace {

constexpr int kWords = 5;
constexpr int kSubsequencePower = 67;
using State = std::array<uint32_t, kWords>;

State stepped(const State& v) {
  const uint32_t t = v[0] ^ (v[0] >> 2);
  return {v[1], v[2], v[3], v[4], v[4] ^ (v[4] << 4) ^ t ^ (t << 1)};
}

void mixInto(State& sum, const State& term) {
  for (int word = 0; word < kWords; ++word) sum[word] ^= term[word];
}

// A matrix, kept as what each value of each four bits of a state contributes.
class Jump {
 public:
  template <class Linear>
  explicit Jump(Linear move) {
    for (int digit = 0; digit < kDigits; ++digit) {
      for (uint32_t value = 1; value < 16; ++value) {
        State& image = images_[digit][value];
        if (std::has_single_bit(value)) {
          State unit{};
          unit[digit / 8] = value << (digit % 8 * 4);
          image = move(unit);
        } else {
          image = images_[digit][std::bit_floor(value)];
          mixInto(image, images_[digit][value - std::bit_floor(value)]);
        }
      }
    }
  }

  State from(const State& state) const {
    State sum{};
    for (int digit = 0; digit < kDigits; ++digit) {
      mixInto(sum, images_[digit][state[digit / 8] >> (digit % 8 * 4) & 15]);
    }
    return sum;
  }

 private:
  static constexpr int kDigits = 8 * kWords;
  State images_[kDigits][16] = {};
};

// Number n jumps 2^n steps.
std::vector<Jump> makeJumps() {
  std::vector<Jump> jumps;
  jumps.reserve(kSubsequencePower + 64);
  jumps.emplace_back(stepped);
  while (jumps.size() < kSubsequencePower + 64) {
    const Jump& half = jumps.back();
    jumps.emplace_back([&half](const State& state) { return half.from(half.from(state)); });
  }
  return jumps;
}

State jumped(State state, uint64_t count, int power) {
  // Never destroyed: a launch may be running when the process exits.
  static const auto& jumps = *new std::vector<Jump>(makeJumps());
  for (; count != 0; count &= count - 1) state = jumps[power + std::countr_zero(count)].from(state);
  return state;
}

void skip(void* const* operands) {
  const auto* subsequences = static_cast<const uint64_t*>(operands[2 * kWords]);
  const auto* offsets = static_cast<const uint64_t*>(operands[2 * kWords + 1]);
  State lastStart{}, end{};
  for (int lane = 0; lane < kLanes; ++lane) {
    State start;
    for (int word = 0; word < kWords; ++word) {
      start[word] = static_cast<const uint32_t*>(operands[kWords + word])[lane];
    }
    // Threads mostly share a seed and count the subsequences up, so each is one jump from the last.
    const bool follows = lane > 0 && start == lastStart && offsets[lane] == offsets[lane - 1] &&
                         subsequences[lane] >= subsequences[lane - 1];
    end = follows ? jumped(end, subsequences[lane] - subsequences[lane - 1], kSubsequencePower)
                  : jumped(jumped(start, subsequences[lane], kSubsequencePower), offsets[lane], 0);
    lastStart = start;
    for (int word = 0; word < kWords; ++word) {
      static_cast<uint32_t*>(operands[word])[lane] = end[word];
    }
  }
}

}  // namespace

MaybeOperation xorwowOperation(Form& form) {
  if (form.name() != "warpscope" || !form.take("xorwow_skip")) return {};
  const std::vector<Type> results(kWords, Type::B32);
  std::vector<Type> sources = results;
  sources.resize(kWords + 2, Type::B64);
  return form.operation(skip, results, sources);
}

}  // namespace ws::emulator
