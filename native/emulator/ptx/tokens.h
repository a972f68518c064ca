#pragma once

#include <string>
#include <string_view>

namespace ws::ptx {

struct Token {
  enum class Kind {
    End,
    // An identifier, such as `%r1` or `$L__BB0_2`.
    Word,
    // A directive or a modifier, with its dot.
    Dotted,
    Number,
    // With its quotes.
    String,
    // One character.
    Sign,
  };
  Kind kind = Kind::End;
  std::string_view text;
  int line = 1;
};

// Reads a text one token at a time, without its comments.
class Tokens {
 public:
  explicit Tokens(std::string_view text);

  const Token& peek() const { return next_; }
  bool at(Token::Kind kind) const { return next_.kind == kind; }
  bool at(std::string_view text) const { return next_.text == text; }

  Token take();
  // Takes the next token only if it is this one.
  bool skip(std::string_view text);
  void expect(std::string_view text);
  std::string_view expect(Token::Kind kind, const char* what);
  void skipPast(std::string_view text);
  void skipLine(int line);

  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void failExpecting(std::string_view what) const;

 private:
  char ahead(size_t distance) const;
  void passBlanks();
  void passName();
  void passNumber();
  void passString();

  std::string_view text_;
  size_t position_ = 0;
  int line_ = 1;
  Token next_;
};

}  // namespace ws::ptx
