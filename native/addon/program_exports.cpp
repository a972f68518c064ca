#include "addon/program_exports.h"

#include <deque>

#include "addon/from_js.h"
#include "addon/later.h"
#include "emulator/runtime/kept_buffer.h"
#include "emulator/runtime/program_launch.h"
#include "emulator/runtime/program_module.h"

namespace ws::addon {
namespace {

using namespace runtime;

struct OpenProgram {
  ProgramMemory memory;
  std::deque<ProgramModule> modules;
};

// Only the worker touches these, and neither is ever destroyed.
std::optional<OpenProgram>& program = *new std::optional<OpenProgram>;
std::vector<KeptBuffer>& kept = *new std::vector<KeptBuffer>;

Napi::Value fieldOf(Napi::Value object, const char* name) {
  return object.As<Napi::Object>().Get(name);
}
int64_t integerAt(Napi::Value object, const char* name) {
  return integerFrom(fieldOf(object, name));
}
uint64_t addressFrom(Napi::Value value) { return static_cast<uint64_t>(integerFrom(value)); }

emulator::Triple tripleFrom(Napi::Value value) {
  const std::vector<int64_t> sides = listFrom(value, integerFrom);
  return {sides.at(0), sides.at(1), sides.at(2)};
}

std::vector<std::byte> bytesFrom(Napi::Value value) {
  const auto array = value.As<Napi::Uint8Array>();
  const auto* first = reinterpret_cast<const std::byte*>(array.Data());
  return {first, first + array.ByteLength()};
}

std::optional<Rows> rowsFrom(Napi::Value value) {
  if (value.IsUndefined()) return std::nullopt;
  return Rows{addressFrom(fieldOf(value, "buffer")), integerAt(value, "offset"),
              integerAt(value, "pitch")};
}

Napi::Value bytesToJs(Napi::Env env, const std::vector<uint8_t>& bytes) {
  auto array = Napi::Uint8Array::New(env, bytes.size());
  std::copy(bytes.begin(), bytes.end(), array.Data());
  return array;
}

Napi::Value rangeToJs(Napi::Env env, const std::optional<Range>& range) {
  return range ? toJs(env, std::array{range->begin, range->end}) : env.Undefined();
}

Napi::Value allocateBuffer(Arguments args) {
  const BufferPlace place{addressFrom(fieldOf(args[0], "address")),
                          integerAt(args[0], "margin"),
                          integerAt(args[0], "offset"),
                          integerAt(args[0], "bytes"),
                          fieldOf(args[0], "isConstant").ToBoolean(),
                          fieldOf(args[0], "startsUnwritten").ToBoolean()};
  return later(args, [place] { program.value().memory.allocate(place); });
}

Napi::Value transfer(Arguments args) {
  Transfer order{rowsFrom(fieldOf(args[0], "to")),
                 rowsFrom(fieldOf(args[0], "from")),
                 {},
                 integerAt(args[0], "width"),
                 integerAt(args[0], "rows")};
  if (!fieldOf(args[0], "fill").IsUndefined())
    order.fill = static_cast<uint8_t>(integerAt(args[0], "fill"));
  return later(
      args, [order] { return program.value().memory.transfer(order); },
      [](Napi::Env env, const std::vector<Gap>& gaps) {
        std::vector<Napi::Value> rows;
        for (const auto& [row, bytes] : gaps)
          rows.push_back(Fields(env)("row", row)("begin", bytes.begin)("end", bytes.end));
        return toJs(env, rows);
      });
}

Napi::Value loadModule(Arguments args) {
  return later(
      args,
      [ptx = textFrom(args[0])] { return program.value().modules.emplace_back(ptx).variables(); },
      [](Napi::Env env, const std::vector<VariableFacts>& variables) {
        std::vector<Napi::Value> rows;
        for (const auto& [name, bytes, isConstant] : variables)
          rows.push_back(Fields(env)("name", name)("bytes", bytes)("isConstant", isConstant));
        return toJs(env, rows);
      });
}

Napi::Value placeModule(Arguments args) {
  return later(args, [module = integerFrom(args[0]), addresses = listFrom(args[1], addressFrom)] {
    program.value().modules.at(module).place(addresses, program->memory);
  });
}

Napi::Value kernelEntry(Arguments args) {
  return later(
      args,
      [module = integerFrom(args[0]), kernel = textFrom(args[1])] {
        return program.value().modules.at(module).entry(kernel);
      },
      [](Napi::Env env, const KernelEntry& entry) -> Napi::Value {
        return Fields(env)("signature", entry.signature)("parameterBytes", entry.parameterBytes)(
            "outline", entry.outline);
      });
}

Napi::Value outcomeToJs(Napi::Env env, const LaunchOutcome& outcome) {
  std::vector<Napi::Value> uses;
  for (const BufferUse& use : outcome.uses) {
    Fields fields(env);
    fields("buffer", use.buffer);
    fields("loaded", rangeToJs(env, use.loaded));
    fields("stored", rangeToJs(env, use.stored));
    fields("updated", rangeToJs(env, use.updated));
    fields("narrowest", use.narrowest);
    uses.push_back(fields);
  }
  return Fields(env)("facts", outcome.facts)("stopped", outcome.stopped)("uses", uses);
}

Napi::Value launchKernel(Arguments args) {
  const ReplayScope scope = scopeFrom(fieldOf(args[0], "scope"));
  emulator::Launch launch;
  launch.grid = tripleFrom(fieldOf(args[0], "grid"));
  launch.block = tripleFrom(fieldOf(args[0], "block"));
  launch.dynamicSharedBytes = integerAt(args[0], "sharedBytes");
  launch.isCooperative = fieldOf(args[0], "isCooperative").ToBoolean();
  launch.arguments = listFrom(fieldOf(args[0], "arguments"), bytesFrom);
  launch.analysed = scope.analysed;
  launch.skipsOthers = scope.skipsOthers;
  launch.blockLimitMs = scope.blockLimitMs;
  launch.blockLimitSteps = scope.blockLimitSteps;
  launch.mostPrintedBytes = static_cast<size_t>(integerAt(args[0], "mostPrintedBytes"));
  return later(
      args,
      [launch, module = integerAt(args[0], "module"),
       kernel = textFrom(fieldOf(args[0], "kernel"))] {
        return launchOver(program.value().memory, program->modules.at(module).program(kernel),
                          launch);
      },
      outcomeToJs);
}

const ProgramBuffer& liveAt(int64_t address) { return program.value().memory.at(address); }
const ProgramBuffer& keptAt(int64_t index) { return kept.at(index).copy(); }

template <auto kFind>
Napi::Value sampleOf(Arguments args) {
  const Lattice lattice{integerAt(args[1], "offset"),   integerAt(args[1], "rowBytes"),
                        integerAt(args[1], "colBytes"), integerAt(args[1], "height"),
                        integerAt(args[1], "width"),    integerAt(args[1], "cellBytes")};
  return later(
      args, [lattice, which = integerFrom(args[0])] { return sample(kFind(which), lattice); },
      [](Napi::Env env, const Cells& cells) -> Napi::Value {
        return Fields(env)("bytes", bytesToJs(env, cells.bytes))("isUnwritten",
                                                                 bytesToJs(env, cells.isUnwritten));
      });
}

}  // namespace

std::map<std::string, Export> programExports() {
  return {
      {"openProgram",
       [](Arguments args) {
         return later(args, [] { return program.emplace().memory.descriptor(); });
       }},
      {"closeProgram", [](Arguments args) { return later(args, [] { program.reset(); }); }},
      {"allocateBuffer", allocateBuffer},
      {"releaseBuffer",
       [](Arguments args) {
         return later(
             args, [address = addressFrom(args[0])] { program.value().memory.release(address); });
       }},
      {"transfer", transfer},
      {"loadModule", loadModule},
      {"placeModule", placeModule},
      {"kernelEntry", kernelEntry},
      {"launchKernel", launchKernel},
      {"keepBuffer",
       [](Arguments args) {
         return later(args, [address = addressFrom(args[0])] {
           kept.emplace_back(program.value().memory.at(address));
           return kept.size() - 1;
         });
       }},
      {"sampleBuffer", sampleOf<liveAt>},
      {"sampleKept", sampleOf<keptAt>},
      {"forgetKept", [](Arguments args) { return later(args, [] { kept.clear(); }); }},
  };
}

}  // namespace ws::addon
