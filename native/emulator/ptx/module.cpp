#include "emulator/ptx/module.h"

#include <climits>

#include "emulator/ptx/body.h"
#include "emulator/ptx/operands.h"
#include "emulator/ptx/variables.h"

namespace ws::ptx {
namespace {

constexpr uint64_t kMostThreadsAlong = 1 << 20;

// Undoes the escapes of a file's name: a backslash before a sign, or before three octal digits.
std::string unquoted(std::string_view quoted) {
  std::string text;
  for (size_t at = 1; at + 1 < quoted.size(); ++at) {
    const bool escaped = quoted[at] == '\\';
    if (escaped) ++at;
    if (!escaped || quoted.find_first_not_of("01234567", at) < at + 3) {
      text += quoted[at];
    } else {
      text += static_cast<char>(std::stoi(std::string(quoted.substr(at, 3)), nullptr, 8));
      at += 2;
    }
  }
  return text;
}

void readFile(Tokens& tokens, Module& module) {
  const int line = tokens.take().line;
  std::string& path = module.files[static_cast<int>(readCount(tokens, INT_MAX))];
  path = unquoted(tokens.expect(Token::Kind::String, "a file's name"));
  // Some versions of clang write the folder and the name apart.
  if (tokens.at(Token::Kind::String)) path.append("/").append(unquoted(tokens.take().text));
  tokens.skipLine(line);
}

void readTuning(Tokens& tokens, Function& function) {
  while (tokens.at(Token::Kind::Dotted)) {
    const std::string_view directive = tokens.take().text;
    if (directive == ".pragma") tokens.skipPast(";");
    int64_t product = 1;
    for (int axis = 0; axis < 3 && tokens.at(Token::Kind::Number); ++axis) {
      product *= static_cast<int64_t>(readCount(tokens, kMostThreadsAlong));
      tokens.skip(",");
    }
    if (directive == ".maxntid" || directive == ".reqntid") function.mostThreads = product;
  }
}

Function readFunction(Tokens& tokens) {
  Function function;
  function.isKernel = tokens.take().text == ".entry";
  function.results = readParameters(tokens);
  function.name = tokens.expect(Token::Kind::Word, "a function's name");
  function.parameters = readParameters(tokens);
  readTuning(tokens, function);
  function.hasBody = !tokens.skip(";");
  if (function.hasBody) readBody(tokens, function);
  return function;
}

}  // namespace

Module parse(std::string_view text) {
  Tokens tokens(text);
  Module module;
  std::map<std::string, size_t> functionIndices;
  while (!tokens.at(Token::Kind::End)) {
    if (tokens.at(".version") || tokens.at(".target") || tokens.at(".address_size")) {
      tokens.skipLine(tokens.peek().line);
    } else if (tokens.at(".visible") || tokens.at(".extern") || tokens.at(".weak") ||
               tokens.at(".common")) {
      tokens.take();
    } else if (tokens.at(".file")) {
      readFile(tokens, module);
    } else if (tokens.at(".section")) {
      tokens.skipPast("}");
    } else if (tokens.at(".pragma")) {
      tokens.skipPast(";");
    } else if (atDeclaration(tokens)) {
      for (Variable& each : readDeclaration(tokens)) module.variables.push_back(std::move(each));
    } else if (tokens.at(".entry") || tokens.at(".func")) {
      Function function = readFunction(tokens);
      const auto [entry, isNew] = functionIndices.emplace(function.name, module.functions.size());
      if (isNew) module.functions.emplace_back();
      Function& listed = module.functions[entry->second];
      if (listed.hasBody && function.hasBody) tokens.fail(function.name + " is defined twice");
      if (!listed.hasBody) listed = std::move(function);
    } else {
      tokens.failExpecting("a variable or a function");
    }
  }
  return module;
}

}  // namespace ws::ptx
