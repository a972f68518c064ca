#include <cstring>
#include <map>

#include "addon/from_js.h"

namespace ws::addon {
namespace {

CellType cellTypeFrom(Napi::Value value) {
  using enum CellType;
  static const std::map<std::string, CellType> kTypes = {
      {"int32", Int32},   {"uint32", Uint32},   {"uint8", Uint8},    {"int64", Int64},
      {"uint64", Uint64}, {"float32", Float32}, {"float64", Float64}};
  return kTypes.at(textFrom(value));
}

Role roleFrom(Napi::Value value) {
  static const std::map<std::string, Role> kRoles = {
      {"in", Role::Input}, {"out", Role::Output}, {"inout", Role::Updated}, {"sum", Role::Sum}};
  return kRoles.at(textFrom(value));
}

RandomCells randomFrom(Napi::Object object) {
  RandomCells random{std::stoull(textFrom(object.Get("seed"))),
                     static_cast<uint32_t>(integerFrom(object.Get("stream"))),
                     {},
                     static_cast<int>(integerFrom(object.Get("skew")))};
  if (const Napi::Value range = object.Get("range"); range.IsArray()) {
    const std::vector<double> ends = listFrom(range, numberFrom);
    random.range = {ends.at(0), ends.at(1)};
  }
  return random;
}

ArrayLayout arrayFrom(Napi::Value value) {
  const auto object = value.As<Napi::Object>();
  ArrayLayout array{textFrom(object.Get("name")),
                    cellTypeFrom(object.Get("type")),
                    roleFrom(object.Get("role")),
                    integerFrom(object.Get("rows")),
                    integerFrom(object.Get("cols")),
                    integerFrom(object.Get("trailingCells")),
                    {}};
  if (const Napi::Value random = object.Get("random"); random.IsObject())
    array.random = randomFrom(random.As<Napi::Object>());
  return array;
}

uint64_t bitsFrom(Napi::Object argument) {
  const Napi::Value value = argument.Get("value");
  if (value.IsString()) return std::stoull(textFrom(value));
  return withCellType(cellTypeFrom(argument.Get("type")), [&](auto zero) {
    const auto typed = static_cast<decltype(zero)>(numberFrom(value));
    uint64_t bits = 0;
    std::memcpy(&bits, &typed, sizeof typed);
    return bits;
  });
}

}  // namespace

Layout layoutFrom(Napi::Value value) {
  const auto object = value.As<Napi::Object>();
  const auto tolerance = object.Get("tolerance").As<Napi::Object>();
  size_t nextArray = 0;
  const auto argumentFrom = [&](Napi::Value given) {
    const auto argument = given.As<Napi::Object>();
    return argument.Has("array") ? KernelArgument{nextArray++}
                                 : KernelArgument{{}, bitsFrom(argument)};
  };
  return {listFrom(object.Get("arrays"), arrayFrom),
          listFrom(object.Get("arguments"), argumentFrom), numberFrom(tolerance.Get("absolute")),
          numberFrom(tolerance.Get("relative")), integerFrom(object.Get("scratchCells"))};
}

}  // namespace ws::addon
