#include "emulator/ptx/body.h"

#include <climits>

#include "emulator/ptx/operands.h"
#include "emulator/ptx/scope.h"
#include "emulator/ptx/variables.h"

namespace ws::ptx {
namespace {

class BodyReader {
 public:
  BodyReader(Tokens& tokens, Function& function) : tokens_(tokens), function_(function) {}

  void read() {
    tokens_.expect("{");
    while (true) {
      if (tokens_.skip("{")) {
        if (scopes_.size() >= kMostNesting) tokens_.fail("braces are nested too deeply");
        scopes_.emplace_back(++scopesOpened_, function_.body.size());
      } else if (tokens_.skip("}")) {
        if (scopes_.empty()) return;
        scopes_.back().renameUses(function_.body);
        scopes_.pop_back();
      } else if (atDeclaration(tokens_)) {
        declare();
      } else if (tokens_.at(".loc")) {
        readPlace();
      } else if (tokens_.skip(".pragma")) {
        tokens_.skipPast(";");
      } else if (!tokens_.skip(";")) {
        readStatement();
      }
    }
  }

 private:
  void declare() {
    for (Variable& variable : readDeclaration(tokens_)) {
      if (!scopes_.empty()) variable.name = scopes_.back().declare(variable, function_.body.size());
      function_.variables.push_back(std::move(variable));
    }
  }

  void readPlace() {
    const int line = tokens_.take().line;
    for (int* part : {&place_.file, &place_.line, &place_.column}) {
      *part = static_cast<int>(readCount(tokens_, INT_MAX));
    }
    if (tokens_.at(",")) tokens_.skipLine(line);
  }

  std::vector<Operand> readOperands() {
    std::vector<Operand> operands;
    if (tokens_.skip(";")) return operands;
    do {
      operands.push_back(readOperand(tokens_));
    } while (tokens_.skip(","));
    tokens_.expect(";");
    return operands;
  }

  void readStatement() {
    Statement statement;
    statement.place = place_;
    if (tokens_.skip("@")) {
      Operand& guard = statement.guard.emplace();
      guard.negated = tokens_.skip("!");
      guard.name = tokens_.expect(Token::Kind::Word, "a predicate");
    }
    const std::string word(tokens_.expect(Token::Kind::Word, "an instruction"));
    if (statement.guard || !tokens_.skip(":")) {
      readInstruction(word, statement);
    } else if (tokens_.skip(".callprototype") || tokens_.skip(".calltargets")) {
      return tokens_.skipPast(";");
    } else if (tokens_.skip(".branchtargets")) {
      branchTargets_[word] = readOperands();
      return;
    } else {
      statement.label = scopes_.empty() ? word : scopes_.back().declareLabel(word);
    }
    function_.body.push_back(std::move(statement));
  }

  void readInstruction(const std::string& name, Statement& statement) {
    statement.opcode.push_back(name);
    while (tokens_.at(Token::Kind::Dotted)) {
      statement.opcode.emplace_back(tokens_.take().text.substr(1));
    }
    statement.operands = readOperands();
    if (name != "brx" || statement.operands.size() != 2) return;
    // clang writes a list for each branch. Moving it keeps the module linear in the text.
    auto targets = branchTargets_.extract(statement.operands[1].name);
    if (!targets) tokens_.fail("brx needs a list of targets of its own");
    statement.operands[1] = {Operand::Kind::List, "", 0, false, std::move(targets.mapped())};
  }

  Tokens& tokens_;
  Function& function_;
  SourcePlace place_;
  std::vector<Scope> scopes_;
  size_t scopesOpened_ = 0;
  std::map<std::string, std::vector<Operand>> branchTargets_;
};

}  // namespace

void readBody(Tokens& tokens, Function& function) { BodyReader(tokens, function).read(); }

}  // namespace ws::ptx
