#include "runs/registry.h"

#include <map>
#include <utility>

#include "checking/referenced_problem.h"

namespace ws {
namespace {

using namespace std::string_literals;

struct Registry {
  std::vector<Experiment> experiments;
  std::multimap<std::string, Variant> extraVariants;
  std::map<std::pair<std::string, std::string>, MakeRun> code;
};

Registry& registry() {
  static auto* instance = new Registry;
  return *instance;
}

template <class Item>
const Item& findByName(const std::vector<Item>& items, const std::string& name) {
  for (const Item& item : items) {
    if (item.name == name) return item;
  }
  throw Error(Fault::Internal, "The addon knows nothing called " + name);
}

}  // namespace

Registered registerExperiment(Experiment experiment) {
  registry().experiments.push_back(std::move(experiment));
  return {};
}

Registered registerCode(const std::string& experiment, const std::string& variant, MakeRun make) {
  registry().code[{experiment, variant}] = std::move(make);
  return {};
}

Registered registerExtraVariant(const std::string& experiment, Variant variant) {
  registry().extraVariants.emplace(experiment, std::move(variant));
  return {};
}

const std::vector<Experiment>& experiments() {
  // Files register in no set order, so extra rows join their tables on first use.
  static const auto* complete = [] {
    for (Experiment& experiment : registry().experiments) {
      const auto [first, last] = registry().extraVariants.equal_range(experiment.name);
      for (auto extra = first; extra != last; ++extra) experiment.variants.push_back(extra->second);
    }
    return &registry().experiments;
  }();
  return *complete;
}

std::unique_ptr<Problem> makeProblem(const RunSpec& spec) {
  if (spec.experiment.empty()) return std::make_unique<ReferencedProblem>(spec.layout);
  return findByName(experiments(), spec.experiment).makeProblem(spec.params, spec.layout);
}

const Variant& variantOf(const RunSpec& spec) {
  static const Variant plainKernel{.name = "", .kind = Kind::Simple, .summary = "", .sources = {}};
  if (spec.variant.empty()) return plainKernel;
  return findByName(findByName(experiments(), spec.experiment).variants, spec.variant);
}

const MakeRun* findCode(const std::string& experiment, const std::string& variant) {
  const auto found = registry().code.find({experiment, variant});
  return found == registry().code.end() ? nullptr : &found->second;
}

Placement placementOf(const RunSpec& spec) {
  if (spec.target != Target::Gpu) return {Place::Host, Place::Host};
  const Variant& variant = variantOf(spec);
  if (variant.placement) return variant.placement(spec.params);
  const bool managed =
      spec.params.is("memory", "managed"s) || spec.params.is("memory", "prefetched"s);
  const Place place = managed ? Place::Managed : Place::Device;
  return {place, place};
}

Place hostPlaceOf(const RunSpec& spec) {
  const bool pinned = spec.target == Target::Gpu && spec.params.is("memory", "pinned"s);
  return pinned ? Place::Pinned : Place::Host;
}

Footprint footprintOf(const RunSpec& spec) {
  const Variant& variant = variantOf(spec);
  Footprint footprint = variant.scratch ? variant.scratch(spec.params) : Footprint{};
  const auto bytesAt = [&](Place place) -> int64_t& {
    return footprint[static_cast<size_t>(place)];
  };

  const Placement placement = placementOf(spec);
  const auto problem = makeProblem(spec);
  bytesAt(Place::Host) += problem->referenceBytes();
  if (spec.variant.empty()) bytesAt(placement.outputs) += 8 * spec.layout.scratchCells;
  for (const Array* array : problem->arrays()) {
    if (array->role() == Role::Scratch) continue;
    const Place place = array->role() == Role::Input ? placement.inputs : placement.outputs;
    const auto bytes = static_cast<int64_t>(array->bytes());
    const int64_t withStart = array->role() == Role::Updated ? 2 * bytes : bytes;
    bytesAt(Place::Host) += withStart;
    if (hostPlaceOf(spec) == Place::Pinned) bytesAt(Place::Pinned) += withStart;
    if (place != Place::Host) bytesAt(place) += bytes;
  }
  return footprint;
}

}  // namespace ws
