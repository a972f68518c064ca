// What a replay saw. electron/common/model/facts.ts declares the same shapes.
#include "addon/to_js.h"

namespace ws::addon {
namespace {

const char* nameOf(emulator::Access access) {
  constexpr const char* kNames[] = {"none", "load", "store", "atomic"};
  return kNames[static_cast<int>(access)];
}

const char* nameOf(emulator::Space space) {
  constexpr const char* kNames[] = {"nowhere", "global", "constant", "shared", "local"};
  return kNames[static_cast<int>(space)];
}

// Without a default, so that the compiler tells of a kind that is missing here.
const char* nameOf(emulator::FaultKind kind) {
  using Kind = emulator::FaultKind;
  switch (kind) {
    case Kind::Race:
      return "race";
    case Kind::SameValueRace:
      return "same-value-race";
    case Kind::Unwritten:
      return "unwritten";
    case Kind::OutOfBounds:
      return "out-of-bounds";
    case Kind::Misaligned:
      return "misaligned";
    case Kind::InputWritten:
      return "input-written";
    case Kind::LocalAtomic:
      return "local-atomic";
    case Kind::DivisionByZero:
      return "division-by-zero";
    case Kind::BarrierDivergence:
      return "barrier-divergence";
    case Kind::InvalidShuffle:
      return "invalid-shuffle";
    case Kind::Timeout:
      return "timeout";
    case Kind::StackOverflow:
      return "stack-overflow";
    case Kind::Assertion:
      return "assertion";
    case Kind::Unsupported:
      return "unsupported";
  }
  throw Error(Fault::Internal, "A fault has no kind");
}

}  // namespace

Napi::Value toJs(Napi::Env env, const emulator::Line& line) {
  return Fields(env)("file", line.file)("line", line.line)("column", line.column);
}

Napi::Value toJs(Napi::Env env, const emulator::Actor& actor) {
  return Fields(env)("block", actor.block)("thread", actor.thread)("lines", actor.lines)(
      "access", nameOf(actor.access));
}

Napi::Value toJs(Napi::Env env, const emulator::Location& location) {
  Fields fields(env);
  fields("space", nameOf(location.space));
  fields("name", location.name);
  fields("offset", location.offset);
  fields("accessBytes", location.accessBytes);
  fields("sizeBytes", location.sizeBytes);
  return fields;
}

Napi::Value toJs(Napi::Env env, const emulator::Fault& fault) {
  Fields fields(env);
  fields("kind", nameOf(fault.kind));
  fields("actor", fault.actor);
  fields("other", fault.other);
  fields("location", fault.location);
  fields("detail", fault.detail);
  fields("count", fault.count);
  fields("leftAt", fault.leftAt);
  return fields;
}

Napi::Value toJs(Napi::Env env, const emulator::LineCost& cost) {
  Fields fields(env);
  fields("file", cost.file);
  fields("line", cost.line);
  fields("instructions", cost.instructions);
  fields("activeLanes", cost.activeLanes);
  fields("globalAccesses", cost.globalAccesses);
  fields("sectors", cost.sectors);
  fields("idealSectors", cost.idealSectors);
  fields("sharedAccesses", cost.sharedAccesses);
  fields("wavefronts", cost.wavefronts);
  fields("idealWavefronts", cost.idealWavefronts);
  fields("conflicts", cost.conflicts);
  fields("branches", cost.branches);
  fields("divergentBranches", cost.divergentBranches);
  fields("atomicLanes", cost.atomicLanes);
  fields("collidingAtomicLanes", cost.collidingAtomicLanes);
  fields("doubleInstructions", cost.doubleInstructions);
  fields("localAccesses", cost.localAccesses);
  fields("costliestName", cost.costliestName);
  return fields;
}

Napi::Value toJs(Napi::Env env, const emulator::WarpStep& step) {
  Fields fields(env);
  fields("place", step.place);
  fields("site", step.site);
  fields("warp", step.warp);
  fields("turn", step.turn);
  fields("access", nameOf(step.access));
  fields("space", nameOf(step.space));
  fields("name", step.name);
  fields("accessBytes", step.accessBytes);
  fields("active", step.active);
  fields("taken", step.taken);
  fields("offsets", step.offsets);
  fields("cost", step.cost);
  fields("idealCost", step.idealCost);
  return fields;
}

Napi::Value toJs(Napi::Env env, const emulator::Facts& facts) {
  Fields fields(env);
  fields("faults", facts.faults);
  fields("costs", facts.costs);
  fields("steps", facts.steps);
  fields("blocksRun", facts.blocksRun);
  fields("blocksAnalysed", facts.blocksAnalysed);
  fields("readsUnwrittenOutput", facts.readsUnwrittenOutput);
  fields("printed", facts.printed);
  return fields;
}

Napi::Value toJs(Napi::Env env, const ProgramOutline& outline) {
  Fields fields(env);
  fields("sharedBytes", outline.facts.sharedBytes);
  fields("localBytes", outline.facts.localBytes);
  fields("mostThreads", outline.facts.mostThreads);
  fields("readsDimension", outline.facts.readsDimension);
  fields("barriers", outline.barriers);
  fields("prints", outline.prints);
  return fields;
}

}  // namespace ws::addon
