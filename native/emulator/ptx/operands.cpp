#include "emulator/ptx/operands.h"

#include <bit>
#include <charconv>
#include <locale>
#include <sstream>

namespace ws::ptx {
namespace {

using Kind = Operand::Kind;

Operand operandOf(Kind kind, uint64_t value = 0) {
  Operand operand;
  operand.kind = kind;
  operand.value = value;
  return operand;
}

std::optional<Operand> fromDigits(Kind kind, std::string_view digits, int base) {
  uint64_t value = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value, base);
  if (error != std::errc() || stop != end) return std::nullopt;
  return operandOf(kind, value);
}

std::optional<Operand> fromDecimalFraction(std::string_view text) {
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  double value = 0;
  if (!(stream >> value) || !stream.eof()) return std::nullopt;
  return operandOf(Kind::Float64, std::bit_cast<uint64_t>(value));
}

std::optional<Operand> numberFrom(std::string_view text) {
  const int mark = text.size() > 2 && text[0] == '0' ? text[1] | 0x20 : 0;
  if (mark == 'f' && text.size() == 10) return fromDigits(Kind::Float32, text.substr(2), 16);
  if (mark == 'd' && text.size() == 18) return fromDigits(Kind::Float64, text.substr(2), 16);
  if (text.ends_with('U')) text.remove_suffix(1);
  if (mark == 'x') return fromDigits(Kind::Integer, text.substr(2), 16);
  if (mark == 'b') return fromDigits(Kind::Integer, text.substr(2), 2);
  if (text.find_first_of(".eE") != text.npos) return fromDecimalFraction(text);
  return fromDigits(Kind::Integer, text, text[0] == '0' ? 8 : 10);
}

uint64_t readInteger(Tokens& tokens) {
  const Operand number = readNumber(tokens);
  if (number.kind != Kind::Integer) tokens.fail("a whole number is needed here");
  return number.value;
}

Operand readName(Tokens& tokens) {
  Operand operand;
  operand.negated = tokens.skip("!");
  operand.name = tokens.expect(Token::Kind::Word, "a name");
  while (tokens.at(Token::Kind::Dotted)) operand.name += tokens.take().text;
  operand.value = readOffset(tokens);
  return operand;
}

Operand readAddress(Tokens& tokens) {
  Operand address = operandOf(Kind::Address);
  if (tokens.at(Token::Kind::Word)) {
    address.name = tokens.take().text;
  } else {
    address.value = readInteger(tokens);
  }
  address.value += readOffset(tokens);
  tokens.expect("]");
  return address;
}

Operand readList(Tokens& tokens, std::string_view closing, int depth) {
  if (depth >= kMostNesting) tokens.fail("brackets are nested too deeply");
  Operand list = operandOf(Kind::List);
  if (tokens.skip(closing)) return list;
  do {
    list.items.push_back(readOperand(tokens, depth + 1));
  } while (tokens.skip(","));
  tokens.expect(closing);
  return list;
}

}  // namespace

Operand readNumber(Tokens& tokens) {
  const bool negative = tokens.skip("-");
  const bool inverted = tokens.skip("~");
  std::optional<Operand> number;
  if (tokens.at(Token::Kind::Number)) number = numberFrom(tokens.peek().text);
  if (tokens.at("WARP_SZ")) number = operandOf(Kind::Integer, 32);
  if (!number) tokens.failExpecting("a number");
  tokens.take();
  if (inverted) number->value = ~number->value;
  if (negative && number->kind == Kind::Integer) number->value = 0 - number->value;
  if (negative && number->kind == Kind::Float32) number->value ^= uint64_t{1} << 31;
  if (negative && number->kind == Kind::Float64) number->value ^= uint64_t{1} << 63;
  return *number;
}

uint64_t readCount(Tokens& tokens, uint64_t most) {
  const uint64_t count = readInteger(tokens);
  if (count > most) tokens.fail(std::to_string(count) + " is too large");
  return count;
}

uint64_t readOffset(Tokens& tokens) {
  uint64_t offset = 0;
  while (tokens.skip("+") || tokens.at("-")) offset += readInteger(tokens);
  return offset;
}

Operand readOperand(Tokens& tokens, int depth) {
  if (tokens.skip("[")) return readAddress(tokens);
  if (tokens.skip("{")) return readList(tokens, "}", depth);
  if (tokens.skip("(")) return readList(tokens, ")", depth);
  const bool isName = tokens.at("!") || (tokens.at(Token::Kind::Word) && !tokens.at("WARP_SZ"));
  if (!isName) return readNumber(tokens);
  Operand first = readName(tokens);
  if (!tokens.skip("|")) return first;
  Operand pair = operandOf(Kind::List);
  pair.items = {std::move(first), readName(tokens)};
  return pair;
}

uint64_t floatBitsOf(const Operand& number, uint64_t bytes) {
  if (number.kind == (bytes == 4 ? Kind::Float32 : Kind::Float64)) return number.value;
  auto value = static_cast<double>(static_cast<int64_t>(number.value));
  if (number.kind == Kind::Float64) value = std::bit_cast<double>(number.value);
  if (number.kind == Kind::Float32)
    value = std::bit_cast<float>(static_cast<uint32_t>(number.value));
  if (bytes == 4) return std::bit_cast<uint32_t>(static_cast<float>(value));
  return std::bit_cast<uint64_t>(value);
}

}  // namespace ws::ptx
