#include "emulator/instructions/atomics.h"

#include "emulator/instructions/float_formats.h"
#include "emulator/instructions/form.h"
#include "emulator/instructions/nans.h"

namespace ws::emulator {
namespace {

using Apply = uint64_t (*)(uint64_t, uint64_t, uint64_t);

// In the order of their names in `integerAtomic`. Those before Exchange commute.
enum Step { kAdd, kMin, kMax, kAnd, kOr, kXor, kExchange, kCompareAndSwap, kIncrement, kDecrement };

template <class T, Step kStep>
uint64_t applyInteger(uint64_t oldBits, uint64_t bBits, uint64_t c) {
  const auto old = static_cast<T>(oldBits);
  const auto b = static_cast<T>(bBits);
  const uint64_t results[] = {oldBits + bBits,
                              old < b ? oldBits : bBits,
                              old > b ? oldBits : bBits,
                              oldBits & bBits,
                              oldBits | bBits,
                              oldBits ^ bBits,
                              bBits,
                              old == b ? c : oldBits,
                              old >= b ? 0 : oldBits + 1,
                              old == 0 || old > b ? bBits : oldBits - 1};
  return results[kStep] & lowBits(8 * sizeof(T));
}

template <class T>
constexpr Apply kIntegerSteps[] = {applyInteger<T, kAdd>,       applyInteger<T, kMin>,
                                   applyInteger<T, kMax>,       applyInteger<T, kAnd>,
                                   applyInteger<T, kOr>,        applyInteger<T, kXor>,
                                   applyInteger<T, kExchange>,  applyInteger<T, kCompareAndSwap>,
                                   applyInteger<T, kIncrement>, applyInteger<T, kDecrement>};

std::optional<AtomicOperation> integerAtomic(Form& form, Type type) {
  const int step =
      form.takeOneOf({"add", "min", "max", "and", "or", "xor", "exch", "cas", "inc", "dec"});
  const int bytes = widthOf(type) / 8;
  if (step < 0 || bytes < (step == kCompareAndSwap ? 2 : 4)) return {};
  const bool withSign = isSigned(type) && (step == kMin || step == kMax);
  Apply apply = applyInteger<uint16_t, kCompareAndSwap>;
  if (bytes == 4) apply = withSign ? kIntegerSteps<int32_t>[step] : kIntegerSteps<uint32_t>[step];
  if (bytes == 8) apply = withSign ? kIntegerSteps<int64_t>[step] : kIntegerSteps<uint64_t>[step];
  const int kind = step < kExchange ? 1 + 4 * step + 2 * withSign + (bytes == 8) : 0;
  return AtomicOperation{apply, bytes, false, kind, step != kExchange};
}

template <Type kType>
uint64_t addFloats(uint64_t old, uint64_t b, uint64_t) {
  if constexpr (isPair(kType)) {
    constexpr Apply addHalves = addFloats<elementOf(kType)>;
    return addHalves(old >> 16, b >> 16, 0) << 16 | addHalves(old, b, 0);
  } else {
    const double first = valueOf(kType, old);
    const double second = valueOf(kType, b);
    return roundedBits(kType, settled(first + second, first, second));
  }
}

// In global memory, single precision has no subnormal numbers.
uint64_t addFlushing(uint64_t old, uint64_t b, uint64_t) {
  constexpr Type kType = Type::F32;
  return flushed(kType, addFloats<kType>(flushed(kType, old), flushed(kType, b), 0));
}

Apply floatAddition(Type type, bool inShared) {
  if (type == Type::F32) return inShared ? addFloats<Type::F32> : addFlushing;
  if (type == Type::F16) return addFloats<Type::F16>;
  if (type == Type::F16x2) return addFloats<Type::F16x2>;
  if (type == Type::BF16) return addFloats<Type::BF16>;
  return type == Type::BF16x2 ? addFloats<Type::BF16x2> : addFloats<Type::F64>;
}

}  // namespace

std::optional<AtomicOperation> atomicOperationOf(const ptx::Statement& statement, bool inShared) {
  if (statement.opcode.empty()) return {};
  Form form(statement);
  const Type type = form.takeType();
  if (form.takeOneOf({"v2", "v4", "v8"}) >= 0) return {};
  if (!isFloat(type)) return integerAtomic(form, type);
  if (!form.take("add")) return {};
  return AtomicOperation{floatAddition(type, inShared), widthOf(type) / 8, true, 0, true};
}

}  // namespace ws::emulator
