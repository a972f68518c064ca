// A mov that joins parts into one register, or takes one apart. The first part is the lowest.
#include <cstring>

#include "emulator/instructions/families.h"

namespace ws::emulator {
namespace {

template <class Whole, int kParts, int kPartBits>
void pack(void* const* operands) {
  Whole wholes[kLanes] = {};
  for (int part = 0; part < kParts; ++part) {
    const auto* parts = static_cast<const uint32_t*>(operands[1 + part]);
    for (int lane = 0; lane < kLanes; ++lane) {
      wholes[lane] |= static_cast<Whole>(parts[lane] & lowBits(kPartBits)) << (part * kPartBits);
    }
  }
  std::memcpy(operands[0], wholes, sizeof wholes);
}

template <class Whole, int kParts, int kPartBits>
void unpack(void* const* operands) {
  Whole wholes[kLanes];
  std::memcpy(wholes, operands[kParts], sizeof wholes);
  for (int part = 0; part < kParts; ++part) {
    auto* parts = static_cast<uint32_t*>(operands[part]);
    for (int lane = 0; lane < kLanes; ++lane) {
      parts[lane] =
          static_cast<uint32_t>((wholes[lane] >> (part * kPartBits)) & lowBits(kPartBits));
    }
  }
}

struct Packing {
  Type whole;
  Type part;
  Compute pack;
  Compute unpack;
};

constexpr Packing kPackings[] = {
    {Type::B64, Type::B32, pack<uint64_t, 2, 32>, unpack<uint64_t, 2, 32>},
    {Type::B64, Type::B16, pack<uint64_t, 4, 16>, unpack<uint64_t, 4, 16>},
    {Type::B32, Type::B16, pack<uint32_t, 2, 16>, unpack<uint32_t, 2, 16>},
    {Type::B32, Type::B8, pack<uint32_t, 4, 8>, unpack<uint32_t, 4, 8>},
    {Type::B16, Type::B8, pack<uint32_t, 2, 8>, unpack<uint32_t, 2, 8>},
};

}  // namespace

MaybeOperation packingOperation(Form& form) {
  if (form.name() != "mov") return {};
  const Type type = form.takeType();
  for (const Packing& packing : kPackings) {
    if (packing.whole != type) continue;
    const std::vector<Type> parts(widthOf(type) / widthOf(packing.part), packing.part);
    if (form.sourceCount() == parts.size()) {
      return moving(form.operation(packing.pack, {&type, 1}, parts));
    }
    if (form.resultCount() == parts.size()) {
      return moving(form.operation(packing.unpack, parts, {&type, 1}));
    }
  }
  return {};
}

}  // namespace ws::emulator
