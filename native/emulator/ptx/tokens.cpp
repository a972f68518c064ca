#include "emulator/ptx/tokens.h"

#include "core/error.h"

namespace ws::ptx {
namespace {

constexpr size_t kMostTextBytes = size_t{64} << 20;
constexpr size_t kMostQuoted = 40;

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

// The bytes beyond ASCII are those of a name in UTF-8.
bool isInName(char c) {
  return isLetter(c) || isDigit(c) || c == '_' || c == '$' || static_cast<unsigned char>(c) > 127;
}

}  // namespace

Tokens::Tokens(std::string_view text) : text_(text) {
  if (text.size() > kMostTextBytes) fail("it is longer than 64 MiB");
  // PTX is often handed over as a C string.
  if (text_.ends_with('\0')) text_.remove_suffix(1);
  take();
}

char Tokens::ahead(size_t distance) const {
  return position_ + distance < text_.size() ? text_[position_ + distance] : '\0';
}

void Tokens::passBlanks() {
  enum { Code, LineComment, BlockComment } state = Code;
  for (; position_ < text_.size(); ++position_) {
    const char c = ahead(0);
    if (c == '\n') {
      ++line_;
      if (state == LineComment) state = Code;
    } else if (state == BlockComment && c == '*' && ahead(1) == '/') {
      state = Code;
      ++position_;
    } else if (state == Code && c == '/' && (ahead(1) == '/' || ahead(1) == '*')) {
      state = ahead(1) == '/' ? LineComment : BlockComment;
      ++position_;
    } else if (state == Code && c != ' ' && c != '\t' && c != '\r') {
      return;
    }
  }
}

void Tokens::passName() {
  while (isInName(ahead(0))) ++position_;
}

void Tokens::passNumber() {
  const bool hasBase = ahead(0) == '0' && isLetter(ahead(1)) && (ahead(1) | 0x20) != 'e';
  for (; isInName(ahead(0)) || ahead(0) == '.'; ++position_) {
    const bool signedExponent = (ahead(0) | 0x20) == 'e' && (ahead(1) == '-' || ahead(1) == '+');
    if (signedExponent && !hasBase) ++position_;
  }
}

void Tokens::passString() {
  for (++position_; ahead(0) != '"'; position_ += ahead(0) == '\\' ? 2 : 1) {
    if (position_ >= text_.size() || ahead(0) == '\n') fail("a string has no closing quote");
  }
  ++position_;
}

Token Tokens::take() {
  const Token taken = next_;
  passBlanks();
  next_.line = line_;
  const size_t start = position_;
  const char first = ahead(0);
  if (position_ == text_.size()) {
    next_.kind = Token::Kind::End;
  } else if (isDigit(first)) {
    next_.kind = Token::Kind::Number;
    passNumber();
  } else if (first == '"') {
    next_.kind = Token::Kind::String;
    passString();
  } else if (first == '.' && isInName(ahead(1))) {
    next_.kind = Token::Kind::Dotted;
    ++position_;
    passName();
    // As in .shared::cta.
    while (ahead(0) == ':' && ahead(1) == ':') {
      position_ += 2;
      passName();
    }
  } else if (isInName(first) || first == '%') {
    next_.kind = Token::Kind::Word;
    ++position_;
    passName();
  } else {
    next_.kind = Token::Kind::Sign;
    ++position_;
  }
  next_.text = text_.substr(start, position_ - start);
  return taken;
}

bool Tokens::skip(std::string_view text) {
  if (!at(text)) return false;
  take();
  return true;
}

void Tokens::expect(std::string_view text) {
  if (!skip(text)) failExpecting(text);
}

std::string_view Tokens::expect(Token::Kind kind, const char* what) {
  if (!at(kind)) failExpecting(what);
  return take().text;
}

void Tokens::skipPast(std::string_view text) {
  while (!at(text) && !at(Token::Kind::End)) take();
  expect(text);
}

void Tokens::skipLine(int line) {
  while (next_.line == line && !at(Token::Kind::End)) take();
}

void Tokens::fail(const std::string& cause) const {
  throw Error(Fault::Unavailable, "Cannot read line " + std::to_string(next_.line) +
                                      " of the kernel's PTX: " + cause + ".");
}

void Tokens::failExpecting(std::string_view what) const {
  const std::string found =
      at(Token::Kind::End) ? "the end" : "'" + std::string(next_.text.substr(0, kMostQuoted)) + "'";
  fail("expected " + std::string(what) + " but found " + found);
}

}  // namespace ws::ptx
