// The experiments, their tables of variants, and the code behind each variant.
//
// A table row describes a variant in every build. Its code registers itself from its own file,
// which a build leaves out when it lacks CUDA or cuRAND: the variant is then listed as unavailable.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "runs/chunks.h"
#include "runs/run.h"

namespace ws {

enum class Kind {
  // Runs on the host.
  Cpu,
  // A kernel that takes any launch shape, and does one item a thread.
  Simple,
  // A kernel whose tiling fixes its launch shape.
  Fixed,
  // Calls into CUDA or one of NVIDIA's libraries.
  Calls,
};

// Bytes in each kind of memory.
using Footprint = std::array<int64_t, kPlaces>;

struct Variant {
  std::string name;
  Kind kind = Kind::Cpu;
  std::string summary;
  // Files in the experiment's folder, or paths from native/. The main one comes first.
  std::vector<std::string> sources;
  // Kind::Fixed only: its launch on a card with that many SMs.
  std::function<Geometry(const Params&, int sms)> geometry = {};
  // What it cannot do without: "cublas", "curand" or "tensor-cores", else "".
  std::function<std::string(const Params&)> needs = {};
  // Where it keeps its data on a GPU run, if not where the `memory` parameter says.
  std::function<Placement(const Params&)> placement = {};
  std::function<Footprint(const Params&)> scratch = {};
  // Kind::Fixed only: where that launch can be cut, for copies of pinned memory to overlap it.
  std::function<std::optional<Cut>(const Params&, const Geometry&)> cut = {};
};

struct Experiment {
  std::string name;
  std::function<std::unique_ptr<Problem>(const Params&, const Layout&)> makeProblem;
  std::vector<Variant> variants;
};

using MakeRun = std::function<std::unique_ptr<Run>(Problem&, const RunSpec&)>;

// Registration happens while the addon loads: `const Registered kName = ...;` at namespace scope.
struct Registered {};

Registered registerExperiment(Experiment experiment);
Registered registerCode(const std::string& experiment, const std::string& variant, MakeRun make);
// Adds a row from outside the experiment's table. The test addon brings its faulty variants so.
Registered registerExtraVariant(const std::string& experiment, Variant variant);

template <class P>
Registered defineExperiment(std::vector<Variant> variants) {
  const auto make = [](const Params& params, const Layout& layout) {
    return std::make_unique<P>(params, layout);
  };
  return registerExperiment({P::kName, make, std::move(variants)});
}

// `make(problem, spec)` returns the Run.
template <class P, class Make>
Registered implement(const std::string& variant, Make make) {
  return registerCode(P::kName, variant,
                      [make](Problem& problem, const RunSpec& spec) -> std::unique_ptr<Run> {
                        return make(static_cast<P&>(problem), spec);
                      });
}

const std::vector<Experiment>& experiments();
std::unique_ptr<Problem> makeProblem(const RunSpec& spec);
// A plain kernel has no row, and gets one that asks for nothing.
const Variant& variantOf(const RunSpec& spec);
// Null when this build does not have the variant's code.
const MakeRun* findCode(const std::string& experiment, const std::string& variant);

Placement placementOf(const RunSpec& spec);
// Where the data starts and ends when copies are timed.
Place hostPlaceOf(const RunSpec& spec);
Footprint footprintOf(const RunSpec& spec);

inline Footprint bytesIn(Place place, int64_t bytes) {
  Footprint footprint{};
  footprint[static_cast<size_t>(place)] = bytes;
  return footprint;
}

}  // namespace ws
